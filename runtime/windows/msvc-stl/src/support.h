// What the parts of msvcprt.lib share. They are compiled without any C++ library's headers, so each
// spells out the types of the functions that Microsoft's headers declare.
#pragma once

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <stdint.h>
#include <stdlib.h>
#include <windows.h>

/// The result of a Win32 call, as an error code.
inline DWORD errorUnless(bool succeeded) {
  return succeeded ? ERROR_SUCCESS : GetLastError();
}

/// A value and an error code, which many of the functions return together.
template <typename Value> struct Result {
  Value value;
  DWORD error;
};

/// For a Win32 call that returns zero when it fails.
template <typename Value> Result<Value> nonzeroOrError(Value value) {
  return {value, errorUnless(value != 0)};
}

/// Memory that is null if there is none to be had.
template <typename Element> class HeapArray {
public:
  explicit HeapArray(size_t count)
      : data_(static_cast<Element *>(calloc(count, sizeof(Element)))) {}
  HeapArray(const HeapArray &) = delete;
  ~HeapArray() { free(data_); }

  operator Element *() const { return data_; }

private:
  Element *data_;
};

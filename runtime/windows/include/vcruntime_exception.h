// std::exception and its kin, with the layout that vcruntime and MSVC-built DLLs throw.
#pragma once

#include <eh.h>
#include <vcruntime.h>

#pragma pack(push, 8)

struct __std_exception_data {
  const char *_What;
  bool _DoFree;
};

extern "C" void __cdecl __std_exception_copy(const __std_exception_data *, __std_exception_data *);
extern "C" void __cdecl __std_exception_destroy(__std_exception_data *);

namespace std {

// Without exceptions, Microsoft's STL has classes of its own.
#if _HAS_EXCEPTIONS || !defined(_MSVC_STL_VERSION)
class exception {
public:
  exception() _CRT_NOEXCEPT : _Data() {}

  explicit exception(const char *_Message) _CRT_NOEXCEPT : _Data() {
    __std_exception_data _Source = {_Message, true};
    __std_exception_copy(&_Source, &_Data);
  }

  // Keeps the pointer: the message must be a literal.
  exception(const char *_Message, int) _CRT_NOEXCEPT : _Data() { _Data._What = _Message; }

  exception(const exception &_Other) _CRT_NOEXCEPT : _Data() {
    __std_exception_copy(&_Other._Data, &_Data);
  }

  exception &operator=(const exception &_Other) _CRT_NOEXCEPT {
    if (this != &_Other) {
      __std_exception_destroy(&_Data);
      __std_exception_copy(&_Other._Data, &_Data);
    }
    return *this;
  }

  virtual ~exception() _CRT_NOEXCEPT { __std_exception_destroy(&_Data); }

  // Not noexcept in this ABI's headers, so overriders need not be.
  virtual const char *what() const { return _Data._What ? _Data._What : "Unknown exception"; }

private:
  __std_exception_data _Data;
};

class bad_exception : public exception {
public:
  bad_exception() _CRT_NOEXCEPT : exception("bad exception", 1) {}
};

class bad_alloc : public exception {
public:
  bad_alloc() _CRT_NOEXCEPT : exception("bad allocation", 1) {}

private:
  friend class bad_array_new_length;
  bad_alloc(const char *_Message) _CRT_NOEXCEPT : exception(_Message, 1) {}
};

class bad_array_new_length : public bad_alloc {
public:
  bad_array_new_length() _CRT_NOEXCEPT : bad_alloc("bad array new length") {}
};
#endif

} // namespace std

#pragma pack(pop)

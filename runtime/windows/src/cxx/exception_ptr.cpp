// What libc++ builds std::exception_ptr on. Microsoft has these functions in msvcp140.dll, which a
// program that uses libc++ then does not need.
//
// A thrown object lives in its thrower's frame, so the pointer holds a copy, and throws a copy of
// that.
#include <exception>
#include <malloc.h>
#include <new>
#include <utility>

#define WIN32_LEAN_AND_MEAN
#include "../cxx_exception.h"

namespace {

constexpr DWORD tablesVersion = 0x19930520;
/// Where a C++ exception's record has what. On x86 there is no base: tables hold addresses.
enum Parameter { Magic, Object, Tables, TablesBase };

// The tables that a compiler writes for a thrown type.
struct ThrowInfo {
  unsigned attributes, destructor, compatibility, catchableTypes;
};
struct CatchableType {
  static constexpr unsigned hasVirtualBases = 4;
  unsigned properties, descriptor;
  int displacement[3];
  unsigned size, copyConstructor;
};

/// The type of the object that a C++ exception's record points to.
class ThrownType {
public:
  explicit ThrownType(const EXCEPTION_RECORD &record)
      : base_(record.NumberParameters > TablesBase ? record.ExceptionInformation[TablesBase] : 0),
        info_(*reinterpret_cast<const ThrowInfo *>(record.ExceptionInformation[Tables])),
        // After their count, the first of the catchable types is the whole object's.
        whole_(*at<const CatchableType>(at<const unsigned>(info_.catchableTypes)[1])) {}

  size_t size() const { return whole_.size; }

  /// The tables do not give the alignment, but it divides the size.
  size_t alignment() const { return size() & -size(); }

  void copy(void *to, const void *from) const {
    if (!whole_.copyConstructor)
      memcpy(to, from, size());
    else if (whole_.properties & CatchableType::hasVirtualBases)
      at<void __thiscall(void *, const void *, int)>(whole_.copyConstructor)(to, from,
                                                                             /*isMostDerived=*/1);
    else
      at<void __thiscall(void *, const void *)>(whole_.copyConstructor)(to, from);
  }

  void destroy(void *object) const {
    if (info_.destructor)
      at<void __thiscall(void *)>(info_.destructor)(object);
  }

private:
  template <typename T> T *at(unsigned offset) const {
    return reinterpret_cast<T *>(base_ + offset);
  }

  ULONG_PTR base_;
  const ThrowInfo &info_;
  const CatchableType &whole_;
};

void *objectOf(const EXCEPTION_RECORD &record) {
  return reinterpret_cast<void *>(record.ExceptionInformation[Object]);
}

/// A structured exception, which /EHa lets C++ catch, is only its record.
bool hasObject(const EXCEPTION_RECORD &record) {
  return record.ExceptionCode == CXX_EXCEPTION_CODE;
}

struct Captured {
  EXCEPTION_RECORD record;
  long references;
};

/// The first of an exception_ptr's two words.
Captured *&held(const void *pointer) {
  return *static_cast<Captured **>(const_cast<void *>(pointer));
}

EXCEPTION_RECORD recordOf(const void *object, const void *tables) {
  EXCEPTION_RECORD record{};
  record.ExceptionCode = CXX_EXCEPTION_CODE;
  record.NumberParameters = TablesBase;
  record.ExceptionInformation[Magic] = tablesVersion;
  record.ExceptionInformation[Object] = reinterpret_cast<ULONG_PTR>(object);
  record.ExceptionInformation[Tables] = reinterpret_cast<ULONG_PTR>(tables);
#ifdef _WIN64
  void *base = nullptr;
  RtlPcToFileHeader(const_cast<void *>(tables), &base);
  record.ExceptionInformation[record.NumberParameters++] = reinterpret_cast<ULONG_PTR>(base);
#endif
  return record;
}

/// Needs no memory, and is never destroyed.
template <typename Exception> Captured *lastResort() {
  alignas(Exception) static char storage[sizeof(Exception)];
  static Captured captured{recordOf(new (storage) Exception, std::__GetExceptionInfo(Exception())),
                           1};
  InterlockedIncrement(&captured.references);
  return &captured;
}

/// If the copy throws, that exception is captured instead, once.
Captured *capture(const EXCEPTION_RECORD &record, bool isSecondTry = false) noexcept {
  const size_t size = hasObject(record) ? ThrownType(record).size() : 0;
  const size_t alignment = hasObject(record) ? ThrownType(record).alignment() : 1;
  void *memory = _aligned_offset_malloc(sizeof(Captured) + size + 1,
                                        __max(alignment, alignof(Captured)), sizeof(Captured));
  if (!memory)
    return lastResort<std::bad_alloc>();
  auto *captured = new (memory) Captured{record, 1};
  if (!hasObject(record))
    return captured;
  try {
    ThrownType(record).copy(captured + 1, objectOf(record));
    captured->record.ExceptionInformation[Object] = reinterpret_cast<ULONG_PTR>(captured + 1);
    return captured;
  } catch (...) {
    _aligned_free(memory);
    return isSecondTry ? lastResort<std::bad_exception>()
                       : capture(**__current_exception(), /*isSecondTry=*/true);
  }
}

} // namespace

void __ExceptionPtrCreate(void *pointer) {
  held(pointer) = nullptr;
}

void __ExceptionPtrDestroy(void *pointer) {
  Captured *captured = held(pointer);
  if (!captured || InterlockedDecrement(&captured->references) != 0)
    return;
  if (hasObject(captured->record))
    ThrownType(captured->record).destroy(objectOf(captured->record));
  _aligned_free(captured);
}

void __ExceptionPtrCopy(void *pointer, const void *source) {
  held(pointer) = held(source);
  if (held(pointer))
    InterlockedIncrement(&held(pointer)->references);
}

void __ExceptionPtrAssign(void *pointer, const void *source) {
  Captured *previous = held(pointer);
  __ExceptionPtrCopy(pointer, source);
  __ExceptionPtrDestroy(static_cast<void *>(&previous));
}

bool __ExceptionPtrCompare(const void *left, const void *right) {
  return held(left) == held(right);
}

bool __ExceptionPtrToBool(const void *pointer) {
  return held(pointer) != nullptr;
}

void __ExceptionPtrSwap(void *left, void *right) {
  std::swap(held(left), held(right));
}

void __ExceptionPtrCurrentException(void *pointer) {
  if (const EXCEPTION_RECORD *current = *__current_exception())
    held(pointer) = capture(*current);
}

void __ExceptionPtrCopyException(void *pointer, const void *object, const void *tables) {
  held(pointer) = capture(recordOf(object, tables));
}

[[noreturn]] void __ExceptionPtrRethrow(const void *pointer) {
  if (!held(pointer))
    throw std::bad_exception();
  EXCEPTION_RECORD record = held(pointer)->record;
  if (hasObject(record)) {
    const ThrownType type(record);
    void *copy = __builtin_align_up(_alloca(type.size() + type.alignment()), type.alignment());
    type.copy(copy, objectOf(record));
    record.ExceptionInformation[Object] = reinterpret_cast<ULONG_PTR>(copy);
  }
  RaiseException(record.ExceptionCode, EXCEPTION_NONCONTINUABLE, record.NumberParameters,
                 record.ExceptionInformation);
  std::terminate();
}

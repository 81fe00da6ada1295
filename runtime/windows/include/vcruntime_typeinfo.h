// type_info, which this ABI keeps in the global namespace, and the exceptions that RTTI throws.
#pragma once

#include <vcruntime_exception.h>

#pragma pack(push, 8)

struct __std_type_info_data {
  const char *_UndecoratedName;
  char _DecoratedName[1];
};

// Heads this module's list of undecorated names.
struct __type_info_node;
extern __type_info_node __type_info_root_node;

extern "C" {
int __cdecl __std_type_info_compare(const __std_type_info_data *, const __std_type_info_data *);
size_t __cdecl __std_type_info_hash(const __std_type_info_data *);
const char *__cdecl __std_type_info_name(__std_type_info_data *, __type_info_node *);
}

class type_info {
public:
  virtual ~type_info() _CRT_NOEXCEPT;

#if __cplusplus > 202002L
  constexpr bool operator==(const type_info &_Other) const noexcept {
    return __builtin_is_constant_evaluated() ? this == &_Other : _Compare(_Other) == 0;
  }
#else
  bool operator==(const type_info &_Other) const _CRT_NOEXCEPT { return _Compare(_Other) == 0; }
  bool operator!=(const type_info &_Other) const _CRT_NOEXCEPT { return _Compare(_Other) != 0; }
#endif
  bool before(const type_info &_Other) const _CRT_NOEXCEPT { return _Compare(_Other) < 0; }
  size_t hash_code() const _CRT_NOEXCEPT { return __std_type_info_hash(&_Data); }
  const char *raw_name() const _CRT_NOEXCEPT { return _Data._DecoratedName; }
  const char *name() const _CRT_NOEXCEPT {
    return __std_type_info_name(&_Data, &__type_info_root_node);
  }

private:
  type_info(const type_info &);
  type_info &operator=(const type_info &);

  int _Compare(const type_info &_Other) const _CRT_NOEXCEPT {
    return __std_type_info_compare(&_Data, &_Other._Data);
  }

  mutable __std_type_info_data _Data;
};

namespace std {

using ::type_info;

// Without exceptions, Microsoft's STL has classes of its own.
#if _HAS_EXCEPTIONS || !defined(_MSVC_STL_VERSION)
class bad_cast : public exception {
public:
  bad_cast() _CRT_NOEXCEPT : exception("bad cast", 1) {}
};

class bad_typeid : public exception {
public:
  bad_typeid() _CRT_NOEXCEPT : exception("bad typeid", 1) {}
};
#endif

} // namespace std

#pragma pack(pop)

// What Microsoft's <stdlib.h> has and mingw-w64's lacks.
#pragma once

#include_next <stdlib.h>

_CRT_BEGIN_C_HEADER
float _strtof_l(const char *, char **, _locale_t);
long double _strtold_l(const char *, char **, _locale_t);
long long _strtoll_l(const char *, char **, int, _locale_t);
unsigned long long _strtoull_l(const char *, char **, int, _locale_t);
int ___mb_cur_max_l_func(_locale_t);
_CRT_END_C_HEADER

#ifdef __cplusplus
extern "C++" {
inline long abs(long _Value) _CRT_NOEXCEPT {
  return labs(_Value);
}
inline long long abs(long long _Value) _CRT_NOEXCEPT {
  return llabs(_Value);
}
inline ldiv_t div(long _Left, long _Right) _CRT_NOEXCEPT {
  return ldiv(_Left, _Right);
}
inline lldiv_t div(long long _Left, long long _Right) _CRT_NOEXCEPT {
  return lldiv(_Left, _Right);
}
}
#endif

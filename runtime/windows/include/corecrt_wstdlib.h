// Numbers, the environment and paths, in wide characters.
#pragma once

#include <corecrt.h>

// The room for a number's digits in each base, with its sign and the final null.
#define _MAX_ITOSTR_BASE16_COUNT 9
#define _MAX_ITOSTR_BASE10_COUNT 12
#define _MAX_ITOSTR_BASE8_COUNT 12
#define _MAX_ITOSTR_BASE2_COUNT 33
#define _MAX_LTOSTR_BASE16_COUNT 9
#define _MAX_LTOSTR_BASE10_COUNT 12
#define _MAX_LTOSTR_BASE8_COUNT 12
#define _MAX_LTOSTR_BASE2_COUNT 33
#define _MAX_ULTOSTR_BASE16_COUNT 9
#define _MAX_ULTOSTR_BASE10_COUNT 11
#define _MAX_ULTOSTR_BASE8_COUNT 12
#define _MAX_ULTOSTR_BASE2_COUNT 33
#define _MAX_I64TOSTR_BASE16_COUNT 17
#define _MAX_I64TOSTR_BASE10_COUNT 21
#define _MAX_I64TOSTR_BASE8_COUNT 23
#define _MAX_I64TOSTR_BASE2_COUNT 65
#define _MAX_U64TOSTR_BASE16_COUNT 17
#define _MAX_U64TOSTR_BASE10_COUNT 21
#define _MAX_U64TOSTR_BASE8_COUNT 23
#define _MAX_U64TOSTR_BASE2_COUNT 65

#if defined(__cplusplus) && _CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES
#define __CRT_SPLIT_INTO_ARRAYS(T, name)                                                           \
  extern "C++" template <size_t _Size1, size_t _Size2, size_t _Size3, size_t _Size4>               \
  inline errno_t __cdecl name(const T *_Path, T(&_Drive)[_Size1], T(&_Directory)[_Size2],          \
                              T(&_Stem)[_Size3], T(&_Suffix)[_Size4]) _CRT_NOEXCEPT {              \
    return name(_Path, _Drive, _Size1, _Directory, _Size2, _Stem, _Size3, _Suffix, _Size4);        \
  }
#else
#define __CRT_SPLIT_INTO_ARRAYS(T, name)
#endif

_CRT_BEGIN_C_HEADER
void __cdecl _wperror(const wchar_t *);

wchar_t *__cdecl _wgetenv(const wchar_t *);
errno_t __cdecl _wgetenv_s(size_t *, wchar_t *, size_t, const wchar_t *);
__CRT_ARRAY_FORM(errno_t, _wgetenv_s, (size_t *_Arg1, wchar_t (&_Out)[_Size], const wchar_t *_Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _wdupenv_s(wchar_t **, size_t *, const wchar_t *);
int __cdecl _wputenv(const wchar_t *);
errno_t __cdecl _wputenv_s(const wchar_t *, const wchar_t *);
void __cdecl _wsearchenv(const wchar_t *, const wchar_t *, wchar_t *);
errno_t __cdecl _wsearchenv_s(const wchar_t *, const wchar_t *, wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wsearchenv_s,
                 (const wchar_t *_Arg1, const wchar_t *_Arg2, wchar_t (&_Out)[_Size]),
                 (_Arg1, _Arg2, _Out, _Size))
int __cdecl _wsystem(const wchar_t *);

wchar_t *__cdecl _wfullpath(wchar_t *, const wchar_t *, size_t);
void __cdecl _wmakepath(wchar_t *, const wchar_t *, const wchar_t *, const wchar_t *,
                        const wchar_t *);
errno_t __cdecl _wmakepath_s(wchar_t *, size_t, const wchar_t *, const wchar_t *, const wchar_t *,
                             const wchar_t *);
__CRT_ARRAY_FORM(errno_t, _wmakepath_s,
                 (wchar_t(&_Out)[_Size], const wchar_t *_Arg1, const wchar_t *_Arg2,
                  const wchar_t *_Arg3, const wchar_t *_Arg4),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3, _Arg4))
void __cdecl _wsplitpath(const wchar_t *, wchar_t *, wchar_t *, wchar_t *, wchar_t *);
errno_t __cdecl _wsplitpath_s(const wchar_t *, wchar_t *, size_t, wchar_t *, size_t, wchar_t *,
                              size_t, wchar_t *, size_t);

double __cdecl _wtof(const wchar_t *);
double __cdecl _wtof_l(const wchar_t *, _locale_t);
int __cdecl _wtoi(const wchar_t *);
int __cdecl _wtoi_l(const wchar_t *, _locale_t);
long __cdecl _wtol(const wchar_t *);
long __cdecl _wtol_l(const wchar_t *, _locale_t);
long long __cdecl _wtoll(const wchar_t *);
long long __cdecl _wtoll_l(const wchar_t *, _locale_t);
long long __cdecl _wtoi64(const wchar_t *);
long long __cdecl _wtoi64_l(const wchar_t *, _locale_t);
float __cdecl wcstof(const wchar_t *, wchar_t **);
float __cdecl _wcstof_l(const wchar_t *, wchar_t **, _locale_t);
double __cdecl wcstod(const wchar_t *, wchar_t **);
double __cdecl _wcstod_l(const wchar_t *, wchar_t **, _locale_t);
long double __cdecl wcstold(const wchar_t *, wchar_t **);
long double __cdecl _wcstold_l(const wchar_t *, wchar_t **, _locale_t);
long __cdecl wcstol(const wchar_t *, wchar_t **, int);
long __cdecl _wcstol_l(const wchar_t *, wchar_t **, int, _locale_t);
unsigned long __cdecl wcstoul(const wchar_t *, wchar_t **, int);
unsigned long __cdecl _wcstoul_l(const wchar_t *, wchar_t **, int, _locale_t);
long long __cdecl wcstoll(const wchar_t *, wchar_t **, int);
long long __cdecl _wcstoll_l(const wchar_t *, wchar_t **, int, _locale_t);
long long __cdecl _wcstoi64(const wchar_t *, wchar_t **, int);
long long __cdecl _wcstoi64_l(const wchar_t *, wchar_t **, int, _locale_t);
unsigned long long __cdecl wcstoull(const wchar_t *, wchar_t **, int);
unsigned long long __cdecl _wcstoull_l(const wchar_t *, wchar_t **, int, _locale_t);
unsigned long long __cdecl _wcstoui64(const wchar_t *, wchar_t **, int);
unsigned long long __cdecl _wcstoui64_l(const wchar_t *, wchar_t **, int, _locale_t);

wchar_t *__cdecl _itow(int, wchar_t *, int);
wchar_t *__cdecl _ltow(long, wchar_t *, int);
wchar_t *__cdecl _ultow(unsigned long, wchar_t *, int);
wchar_t *__cdecl _i64tow(long long, wchar_t *, int);
wchar_t *__cdecl _ui64tow(unsigned long long, wchar_t *, int);
errno_t __cdecl _itow_s(int, wchar_t *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _itow_s, (int _Arg1, wchar_t (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _ltow_s(long, wchar_t *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _ltow_s, (long _Arg1, wchar_t (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _ultow_s(unsigned long, wchar_t *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _ultow_s, (unsigned long _Arg1, wchar_t (&_Out)[_Size], int _Arg2),
                 (_Arg1, _Out, _Size, _Arg2))
errno_t __cdecl _i64tow_s(long long, wchar_t *, size_t, int);
errno_t __cdecl _ui64tow_s(unsigned long long, wchar_t *, size_t, int);
__CRT_SPLIT_INTO_ARRAYS(wchar_t, _wsplitpath_s)
_CRT_END_C_HEADER

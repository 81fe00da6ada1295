// Wide text that ends in a null.
#pragma once

#include <vcruntime_string.h>

#define _WSTRING_DEFINED

_CRT_BEGIN_C_HEADER
size_t __cdecl wcslen(const wchar_t *);
size_t __cdecl wcsnlen(const wchar_t *, size_t);
size_t __cdecl wcsnlen_s(const wchar_t *, size_t);
size_t __cdecl __wcsncnt(const wchar_t *, size_t);

wchar_t *__cdecl wcscpy(wchar_t *, const wchar_t *);
wchar_t *__cdecl wcscat(wchar_t *, const wchar_t *);
wchar_t *__cdecl wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *__cdecl wcsncat(wchar_t *, const wchar_t *, size_t);
errno_t __cdecl wcscpy_s(wchar_t *, size_t, const wchar_t *);
__CRT_ARRAY_FORM(errno_t, wcscpy_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl wcscat_s(wchar_t *, size_t, const wchar_t *);
__CRT_ARRAY_FORM(errno_t, wcscat_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl wcsncpy_s(wchar_t *, size_t, const wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, wcsncpy_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl wcsncat_s(wchar_t *, size_t, const wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, wcsncat_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
wchar_t *__cdecl _wcsdup(const wchar_t *);

int __cdecl wcscmp(const wchar_t *, const wchar_t *);
int __cdecl wcsncmp(const wchar_t *, const wchar_t *, size_t);
int __cdecl _wcsicmp(const wchar_t *, const wchar_t *);
int __cdecl _wcsicmp_l(const wchar_t *, const wchar_t *, _locale_t);
int __cdecl wcscoll(const wchar_t *, const wchar_t *);
int __cdecl _wcscoll_l(const wchar_t *, const wchar_t *, _locale_t);
int __cdecl _wcsicoll(const wchar_t *, const wchar_t *);
int __cdecl _wcsicoll_l(const wchar_t *, const wchar_t *, _locale_t);
int __cdecl _wcsnicmp(const wchar_t *, const wchar_t *, size_t);
int __cdecl _wcsnicmp_l(const wchar_t *, const wchar_t *, size_t, _locale_t);
int __cdecl _wcsncoll(const wchar_t *, const wchar_t *, size_t);
int __cdecl _wcsncoll_l(const wchar_t *, const wchar_t *, size_t, _locale_t);
int __cdecl _wcsnicoll(const wchar_t *, const wchar_t *, size_t);
int __cdecl _wcsnicoll_l(const wchar_t *, const wchar_t *, size_t, _locale_t);
size_t __cdecl wcsxfrm(wchar_t *, const wchar_t *, size_t);
size_t __cdecl _wcsxfrm_l(wchar_t *, const wchar_t *, size_t, _locale_t);

size_t __cdecl wcsspn(const wchar_t *, const wchar_t *);
size_t __cdecl wcscspn(const wchar_t *, const wchar_t *);
_CONST_RETURN wchar_t *__cdecl wcspbrk(const wchar_t *, const wchar_t *);
wchar_t *__cdecl _wcstok(wchar_t *, const wchar_t *);
wchar_t *__cdecl wcstok_s(wchar_t *, const wchar_t *, wchar_t **);
wchar_t *__cdecl wcstok(wchar_t *, const wchar_t *, wchar_t **);

wchar_t *__cdecl _wcslwr(wchar_t *);
wchar_t *__cdecl _wcslwr_l(wchar_t *, _locale_t);
wchar_t *__cdecl _wcsupr(wchar_t *);
wchar_t *__cdecl _wcsupr_l(wchar_t *, _locale_t);
errno_t __cdecl _wcslwr_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wcslwr_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _wcslwr_s_l(wchar_t *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _wcslwr_s_l, (wchar_t(&_Out)[_Size], _locale_t _Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _wcsupr_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wcsupr_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _wcsupr_s_l(wchar_t *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _wcsupr_s_l, (wchar_t(&_Out)[_Size], _locale_t _Arg1),
                 (_Out, _Size, _Arg1))
wchar_t *__cdecl _wcsrev(wchar_t *);
wchar_t *__cdecl _wcsset(wchar_t *, wchar_t);
wchar_t *__cdecl _wcsnset(wchar_t *, wchar_t, size_t);
errno_t __cdecl _wcsset_s(wchar_t *, size_t, wchar_t);
__CRT_ARRAY_FORM(errno_t, _wcsset_s, (wchar_t(&_Out)[_Size], wchar_t _Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl _wcsnset_s(wchar_t *, size_t, wchar_t, size_t);
__CRT_ARRAY_FORM(errno_t, _wcsnset_s, (wchar_t(&_Out)[_Size], wchar_t _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))

wchar_t *__cdecl _wcserror(int);
wchar_t *__cdecl __wcserror(const wchar_t *);
errno_t __cdecl _wcserror_s(wchar_t *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _wcserror_s, (wchar_t(&_Out)[_Size], int _Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl __wcserror_s(wchar_t *, size_t, const wchar_t *);
__CRT_ARRAY_FORM(errno_t, __wcserror_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1),
                 (_Out, _Size, _Arg1))

__CRT_MUTABLE_FORM(wchar_t, wcschr, wchar_t)
__CRT_MUTABLE_FORM(wchar_t, wcsrchr, wchar_t)
__CRT_MUTABLE_FORM(wchar_t, wcsstr, const wchar_t *)
__CRT_MUTABLE_FORM(wchar_t, wcspbrk, const wchar_t *)

#if _CRT_INTERNAL_NONSTDC_NAMES
#define wcswcs wcsstr
wchar_t *__cdecl wcsdup(const wchar_t *);
int __cdecl wcsicmp(const wchar_t *, const wchar_t *);
int __cdecl wcsicoll(const wchar_t *, const wchar_t *);
wchar_t *__cdecl wcslwr(wchar_t *);
int __cdecl wcsnicmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *__cdecl wcsnset(wchar_t *, wchar_t, size_t);
wchar_t *__cdecl wcsrev(wchar_t *);
wchar_t *__cdecl wcsset(wchar_t *, wchar_t);
wchar_t *__cdecl wcsupr(wchar_t *);
#endif
_CRT_END_C_HEADER

// The form without a context, which is older than ISO C's.
#ifdef __cplusplus
extern "C++" wchar_t *__cdecl wcstok(wchar_t *, const wchar_t *) __CRT_SYMBOL(_wcstok);
#elif defined(_CRT_NON_CONFORMING_WCSTOK)
#define wcstok _wcstok
#endif

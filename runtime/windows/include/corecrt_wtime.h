// Dates as wide text.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

size_t __cdecl wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);
size_t __cdecl _wcsftime_l(wchar_t *, size_t, const wchar_t *, const struct tm *, _locale_t);
wchar_t *__cdecl _wasctime(const struct tm *);
errno_t __cdecl _wasctime_s(wchar_t *, size_t, const struct tm *);
__CRT_ARRAY_FORM(errno_t, _wasctime_s, (wchar_t(&_Out)[_Size], const struct tm *_Arg1),
                 (_Out, _Size, _Arg1))
wchar_t *__cdecl _wctime(const time_t *) __CRT_TIME32(_wctime32);
wchar_t *__cdecl _wctime32(const __time32_t *);
wchar_t *__cdecl _wctime64(const __time64_t *);
errno_t __cdecl _wctime_s(wchar_t *, size_t, const time_t *) __CRT_TIME32(_wctime32_s);
__CRT_ARRAY_FORM(errno_t, _wctime_s, (wchar_t(&_Out)[_Size], const time_t *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _wctime32_s(wchar_t *, size_t, const __time32_t *);
__CRT_ARRAY_FORM(errno_t, _wctime32_s, (wchar_t(&_Out)[_Size], const __time32_t *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _wctime64_s(wchar_t *, size_t, const __time64_t *);
__CRT_ARRAY_FORM(errno_t, _wctime64_s, (wchar_t(&_Out)[_Size], const __time64_t *_Arg1),
                 (_Out, _Size, _Arg1))
wchar_t *__cdecl _wstrdate(wchar_t *);
wchar_t *__cdecl _wstrtime(wchar_t *);
errno_t __cdecl _wstrdate_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wstrdate_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _wstrtime_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wstrtime_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))
_CRT_END_C_HEADER

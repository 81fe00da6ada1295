// The console, in wide characters.
#pragma once

#include <corecrt_stdio_config.h>

#define WEOF ((wint_t)0xFFFF)

_CRT_BEGIN_C_HEADER
wint_t __cdecl _getwch(void);
wint_t __cdecl _getwche(void);
wint_t __cdecl _getwch_nolock(void);
wint_t __cdecl _getwche_nolock(void);
wint_t __cdecl _ungetwch(wint_t);
wint_t __cdecl _ungetwch_nolock(wint_t);
errno_t __cdecl _cgetws_s(wchar_t *, size_t, size_t *);
__CRT_ARRAY_FORM(errno_t, _cgetws_s, (wchar_t(&_Out)[_Size], size_t *_Arg1), (_Out, _Size, _Arg1))
wint_t __cdecl _putwch(wchar_t);
wint_t __cdecl _putwch_nolock(wchar_t);
int __cdecl _cputws(const wchar_t *);

int __cdecl _vcwprintf(const wchar_t *, va_list);
int __cdecl _cwprintf(const wchar_t *, ...);
int __cdecl _vcwprintf_l(const wchar_t *, _locale_t, va_list);
int __cdecl _cwprintf_l(const wchar_t *, _locale_t, ...);
int __cdecl _vcwprintf_s(const wchar_t *, va_list);
int __cdecl _cwprintf_s(const wchar_t *, ...);
int __cdecl _vcwprintf_s_l(const wchar_t *, _locale_t, va_list);
int __cdecl _cwprintf_s_l(const wchar_t *, _locale_t, ...);
int __cdecl _vcwprintf_p(const wchar_t *, va_list);
int __cdecl _cwprintf_p(const wchar_t *, ...);
int __cdecl _vcwprintf_p_l(const wchar_t *, _locale_t, va_list);
int __cdecl _cwprintf_p_l(const wchar_t *, _locale_t, ...);
int __cdecl _vcwscanf(const wchar_t *, va_list);
int __cdecl _cwscanf(const wchar_t *, ...);
int __cdecl _vcwscanf_l(const wchar_t *, _locale_t, va_list);
int __cdecl _cwscanf_l(const wchar_t *, _locale_t, ...);
int __cdecl _vcwscanf_s(const wchar_t *, va_list);
int __cdecl _cwscanf_s(const wchar_t *, ...);
int __cdecl _vcwscanf_s_l(const wchar_t *, _locale_t, va_list);
int __cdecl _cwscanf_s_l(const wchar_t *, _locale_t, ...);

int __cdecl __conio_common_vcwprintf(unsigned long long, const wchar_t *, _locale_t, va_list);
int __cdecl __conio_common_vcwprintf_s(unsigned long long, const wchar_t *, _locale_t, va_list);
int __cdecl __conio_common_vcwprintf_p(unsigned long long, const wchar_t *, _locale_t, va_list);
int __cdecl __conio_common_vcwscanf(unsigned long long, const wchar_t *, _locale_t, va_list);
_CRT_END_C_HEADER

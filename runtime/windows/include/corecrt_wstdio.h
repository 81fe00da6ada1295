// Streams and formatted text, in wide characters.
#pragma once

#include <corecrt_stdio_config.h>

#define WEOF ((wint_t)0xFFFF)

_CRT_BEGIN_C_HEADER
FILE *__cdecl _wfopen(const wchar_t *, const wchar_t *);
errno_t __cdecl _wfopen_s(FILE **, const wchar_t *, const wchar_t *);
FILE *__cdecl _wfreopen(const wchar_t *, const wchar_t *, FILE *);
errno_t __cdecl _wfreopen_s(FILE **, const wchar_t *, const wchar_t *, FILE *);
FILE *__cdecl _wfsopen(const wchar_t *, const wchar_t *, int);
FILE *__cdecl _wfdopen(int, const wchar_t *);
FILE *__cdecl _wpopen(const wchar_t *, const wchar_t *);

int __cdecl _wremove(const wchar_t *);
wchar_t *__cdecl _wtmpnam(wchar_t *);
errno_t __cdecl _wtmpnam_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(errno_t, _wtmpnam_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))
wchar_t *__cdecl _wtempnam(const wchar_t *, const wchar_t *);

wint_t __cdecl fgetwc(FILE *);
wint_t __cdecl getwc(FILE *);
wint_t __cdecl _fgetwc_nolock(FILE *);
wint_t __cdecl _getwc_nolock(FILE *);
wint_t __cdecl getwchar(void);
wint_t __cdecl _fgetwchar(void);
wint_t __cdecl ungetwc(wint_t, FILE *);
wint_t __cdecl _ungetwc_nolock(wint_t, FILE *);
wchar_t *__cdecl fgetws(wchar_t *, int, FILE *);
wchar_t *__cdecl _getws_s(wchar_t *, size_t);
__CRT_ARRAY_FORM(wchar_t *, _getws_s, (wchar_t(&_Out)[_Size]), (_Out, _Size))

wint_t __cdecl fputwc(wchar_t, FILE *);
wint_t __cdecl putwc(wchar_t, FILE *);
wint_t __cdecl _fputwc_nolock(wchar_t, FILE *);
wint_t __cdecl _putwc_nolock(wchar_t, FILE *);
wint_t __cdecl putwchar(wchar_t);
wint_t __cdecl _fputwchar(wchar_t);
int __cdecl fputws(const wchar_t *, FILE *);
int __cdecl _putws(const wchar_t *);
void __cdecl _wperror(const wchar_t *);

int __cdecl vwprintf(const wchar_t *, va_list);
int __cdecl wprintf(const wchar_t *, ...);
int __cdecl _vwprintf_l(const wchar_t *, _locale_t, va_list);
int __cdecl _wprintf_l(const wchar_t *, _locale_t, ...);
int __cdecl vwprintf_s(const wchar_t *, va_list);
int __cdecl wprintf_s(const wchar_t *, ...);
int __cdecl _vwprintf_s_l(const wchar_t *, _locale_t, va_list);
int __cdecl _wprintf_s_l(const wchar_t *, _locale_t, ...);
int __cdecl _vwprintf_p(const wchar_t *, va_list);
int __cdecl _wprintf_p(const wchar_t *, ...);
int __cdecl _vwprintf_p_l(const wchar_t *, _locale_t, va_list);
int __cdecl _wprintf_p_l(const wchar_t *, _locale_t, ...);
int __cdecl vfwprintf(FILE *, const wchar_t *, va_list);
int __cdecl fwprintf(FILE *, const wchar_t *, ...);
int __cdecl _vfwprintf_l(FILE *, const wchar_t *, _locale_t, va_list);
int __cdecl _fwprintf_l(FILE *, const wchar_t *, _locale_t, ...);
int __cdecl vfwprintf_s(FILE *, const wchar_t *, va_list);
int __cdecl fwprintf_s(FILE *, const wchar_t *, ...);
int __cdecl _vfwprintf_s_l(FILE *, const wchar_t *, _locale_t, va_list);
int __cdecl _fwprintf_s_l(FILE *, const wchar_t *, _locale_t, ...);
int __cdecl _vfwprintf_p(FILE *, const wchar_t *, va_list);
int __cdecl _fwprintf_p(FILE *, const wchar_t *, ...);
int __cdecl _vfwprintf_p_l(FILE *, const wchar_t *, _locale_t, va_list);
int __cdecl _fwprintf_p_l(FILE *, const wchar_t *, _locale_t, ...);

int __cdecl vswprintf(wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl swprintf(wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vswprintf_l(wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _swprintf_l(wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vswprintf(wchar_t *, const wchar_t *, va_list);
int __cdecl _swprintf(wchar_t *, const wchar_t *, ...);
int __cdecl _vsnwprintf(wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl _snwprintf(wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vsnwprintf_l(wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _snwprintf_l(wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vswprintf_c(wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl _swprintf_c(wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vswprintf_c_l(wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _swprintf_c_l(wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vswprintf_p(wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl _swprintf_p(wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vswprintf_p_l(wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _swprintf_p_l(wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl vswprintf_s(wchar_t *, size_t, const wchar_t *, va_list);
__CRT_ARRAY_FORM(int, vswprintf_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1, va_list _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
int __cdecl swprintf_s(wchar_t *, size_t, const wchar_t *, ...);
__CRT_ARRAY_PRINT(swprintf_s, (wchar_t(&_Out)[_Size], const wchar_t *_Arg1, ...), _Arg1,
                  vswprintf_s(_Out, _Size, _Arg1, _Rest))
int __cdecl _vswprintf_s_l(wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _swprintf_s_l(wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vsnwprintf_s(wchar_t *, size_t, size_t, const wchar_t *, va_list);
__CRT_ARRAY_FORM(int, _vsnwprintf_s,
                 (wchar_t(&_Out)[_Size], size_t _Arg1, const wchar_t *_Arg2, va_list _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
int __cdecl _snwprintf_s(wchar_t *, size_t, size_t, const wchar_t *, ...);
__CRT_ARRAY_PRINT(_snwprintf_s, (wchar_t(&_Out)[_Size], size_t _Arg1, const wchar_t *_Arg2, ...),
                  _Arg2, _vsnwprintf_s(_Out, _Size, _Arg1, _Arg2, _Rest))
int __cdecl _vsnwprintf_s_l(wchar_t *, size_t, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _snwprintf_s_l(wchar_t *, size_t, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vscwprintf(const wchar_t *, va_list);
int __cdecl _scwprintf(const wchar_t *, ...);
int __cdecl _vscwprintf_l(const wchar_t *, _locale_t, va_list);
int __cdecl _scwprintf_l(const wchar_t *, _locale_t, ...);
int __cdecl _vscwprintf_p(const wchar_t *, va_list);
int __cdecl _scwprintf_p(const wchar_t *, ...);
int __cdecl _vscwprintf_p_l(const wchar_t *, _locale_t, va_list);
int __cdecl _scwprintf_p_l(const wchar_t *, _locale_t, ...);

int __cdecl vwscanf(const wchar_t *, va_list);
int __cdecl wscanf(const wchar_t *, ...);
int __cdecl _vwscanf_l(const wchar_t *, _locale_t, va_list);
int __cdecl _wscanf_l(const wchar_t *, _locale_t, ...);
int __cdecl vwscanf_s(const wchar_t *, va_list);
int __cdecl wscanf_s(const wchar_t *, ...);
int __cdecl _vwscanf_s_l(const wchar_t *, _locale_t, va_list);
int __cdecl _wscanf_s_l(const wchar_t *, _locale_t, ...);
int __cdecl vfwscanf(FILE *, const wchar_t *, va_list);
int __cdecl fwscanf(FILE *, const wchar_t *, ...);
int __cdecl _vfwscanf_l(FILE *, const wchar_t *, _locale_t, va_list);
int __cdecl _fwscanf_l(FILE *, const wchar_t *, _locale_t, ...);
int __cdecl vfwscanf_s(FILE *, const wchar_t *, va_list);
int __cdecl fwscanf_s(FILE *, const wchar_t *, ...);
int __cdecl _vfwscanf_s_l(FILE *, const wchar_t *, _locale_t, va_list);
int __cdecl _fwscanf_s_l(FILE *, const wchar_t *, _locale_t, ...);
int __cdecl vswscanf(const wchar_t *, const wchar_t *, va_list);
int __cdecl swscanf(const wchar_t *, const wchar_t *, ...);
int __cdecl _vswscanf_l(const wchar_t *, const wchar_t *, _locale_t, va_list);
int __cdecl _swscanf_l(const wchar_t *, const wchar_t *, _locale_t, ...);
int __cdecl vswscanf_s(const wchar_t *, const wchar_t *, va_list);
int __cdecl swscanf_s(const wchar_t *, const wchar_t *, ...);
int __cdecl _vswscanf_s_l(const wchar_t *, const wchar_t *, _locale_t, va_list);
int __cdecl _swscanf_s_l(const wchar_t *, const wchar_t *, _locale_t, ...);
int __cdecl _vsnwscanf(const wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl _snwscanf(const wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vsnwscanf_l(const wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _snwscanf_l(const wchar_t *, size_t, const wchar_t *, _locale_t, ...);
int __cdecl _vsnwscanf_s(const wchar_t *, size_t, const wchar_t *, va_list);
int __cdecl _snwscanf_s(const wchar_t *, size_t, const wchar_t *, ...);
int __cdecl _vsnwscanf_s_l(const wchar_t *, size_t, const wchar_t *, _locale_t, va_list);
int __cdecl _snwscanf_s_l(const wchar_t *, size_t, const wchar_t *, _locale_t, ...);

int __cdecl __stdio_common_vfwprintf(unsigned long long, FILE *, const wchar_t *, _locale_t,
                                     va_list);
int __cdecl __stdio_common_vfwprintf_s(unsigned long long, FILE *, const wchar_t *, _locale_t,
                                       va_list);
int __cdecl __stdio_common_vfwprintf_p(unsigned long long, FILE *, const wchar_t *, _locale_t,
                                       va_list);
int __cdecl __stdio_common_vfwscanf(unsigned long long, FILE *, const wchar_t *, _locale_t,
                                    va_list);
int __cdecl __stdio_common_vswprintf(unsigned long long, wchar_t *, size_t, const wchar_t *,
                                     _locale_t, va_list);
int __cdecl __stdio_common_vswprintf_s(unsigned long long, wchar_t *, size_t, const wchar_t *,
                                       _locale_t, va_list);
int __cdecl __stdio_common_vswprintf_p(unsigned long long, wchar_t *, size_t, const wchar_t *,
                                       _locale_t, va_list);
int __cdecl __stdio_common_vsnwprintf_s(unsigned long long, wchar_t *, size_t, size_t,
                                        const wchar_t *, _locale_t, va_list);
int __cdecl __stdio_common_vswscanf(unsigned long long, const wchar_t *, size_t, const wchar_t *,
                                    _locale_t, va_list);

int __cdecl __swprintf_l(wchar_t *, const wchar_t *, _locale_t, ...);
int __cdecl __vswprintf_l(wchar_t *, const wchar_t *, _locale_t, va_list);
#define _getwchar_nolock() _getwc_nolock(stdin)
#define _putwchar_nolock(character) _putwc_nolock(character, stdout)
_CRT_END_C_HEADER

// The forms without a size, which are older than ISO C's.
#ifdef _CRT_NON_CONFORMING_SWPRINTFS
#ifdef __cplusplus
extern "C++" int __cdecl swprintf(wchar_t *, const wchar_t *, ...) __CRT_SYMBOL(_swprintf);
extern "C++" int __cdecl vswprintf(wchar_t *, const wchar_t *, va_list) __CRT_SYMBOL(_vswprintf);
#else
#define swprintf _swprintf
#define vswprintf _vswprintf
#define _swprintf_l __swprintf_l
#define _vswprintf_l __vswprintf_l
#endif
#endif

// The console, without streams.
#pragma once

#include <corecrt_wconio.h>

_CRT_BEGIN_C_HEADER
int __cdecl _kbhit(void);
int __cdecl _getch(void);
int __cdecl _getche(void);
int __cdecl _getch_nolock(void);
int __cdecl _getche_nolock(void);
int __cdecl _ungetch(int);
int __cdecl _ungetch_nolock(int);
errno_t __cdecl _cgets_s(char *, size_t, size_t *);
__CRT_ARRAY_FORM(errno_t, _cgets_s, (char (&_Out)[_Size], size_t *_Arg1), (_Out, _Size, _Arg1))
int __cdecl _putch(int);
int __cdecl _putch_nolock(int);
int __cdecl _cputs(const char *);

int __cdecl _vcprintf(const char *, va_list);
int __cdecl _cprintf(const char *, ...);
int __cdecl _vcprintf_l(const char *, _locale_t, va_list);
int __cdecl _cprintf_l(const char *, _locale_t, ...);
int __cdecl _vcprintf_s(const char *, va_list);
int __cdecl _cprintf_s(const char *, ...);
int __cdecl _vcprintf_s_l(const char *, _locale_t, va_list);
int __cdecl _cprintf_s_l(const char *, _locale_t, ...);
int __cdecl _vcprintf_p(const char *, va_list);
int __cdecl _cprintf_p(const char *, ...);
int __cdecl _vcprintf_p_l(const char *, _locale_t, va_list);
int __cdecl _cprintf_p_l(const char *, _locale_t, ...);
int __cdecl _vcscanf(const char *, va_list);
int __cdecl _cscanf(const char *, ...);
int __cdecl _vcscanf_l(const char *, _locale_t, va_list);
int __cdecl _cscanf_l(const char *, _locale_t, ...);
int __cdecl _vcscanf_s(const char *, va_list);
int __cdecl _cscanf_s(const char *, ...);
int __cdecl _vcscanf_s_l(const char *, _locale_t, va_list);
int __cdecl _cscanf_s_l(const char *, _locale_t, ...);

int __cdecl __conio_common_vcprintf(unsigned long long, const char *, _locale_t, va_list);
int __cdecl __conio_common_vcprintf_s(unsigned long long, const char *, _locale_t, va_list);
int __cdecl __conio_common_vcprintf_p(unsigned long long, const char *, _locale_t, va_list);
int __cdecl __conio_common_vcscanf(unsigned long long, const char *, _locale_t, va_list);

#if _CRT_INTERNAL_NONSTDC_NAMES
int __cdecl cprintf(const char *, ...);
int __cdecl cputs(const char *);
int __cdecl cscanf(const char *, ...);
int __cdecl getch(void);
int __cdecl getche(void);
int __cdecl kbhit(void);
int __cdecl putch(int);
int __cdecl ungetch(int);
char *__cdecl cgets(char *);
#endif
_CRT_END_C_HEADER

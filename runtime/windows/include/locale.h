// Locales.
#pragma once

#include <corecrt.h>

#define LC_ALL 0
#define LC_COLLATE 1
#define LC_CTYPE 2
#define LC_MONETARY 3
#define LC_NUMERIC 4
#define LC_TIME 5
#define LC_MIN LC_ALL
#define LC_MAX LC_TIME

#define _ENABLE_PER_THREAD_LOCALE 0x1
#define _DISABLE_PER_THREAD_LOCALE 0x2

_CRT_BEGIN_C_HEADER
struct lconv {
  char *decimal_point, *thousands_sep, *grouping;
  char *int_curr_symbol, *currency_symbol, *mon_decimal_point, *mon_thousands_sep, *mon_grouping;
  char *positive_sign, *negative_sign;
  char int_frac_digits, frac_digits;
  char p_cs_precedes, p_sep_by_space, n_cs_precedes, n_sep_by_space, p_sign_posn, n_sign_posn;
  wchar_t *_W_decimal_point, *_W_thousands_sep;
  wchar_t *_W_int_curr_symbol, *_W_currency_symbol, *_W_mon_decimal_point, *_W_mon_thousands_sep;
  wchar_t *_W_positive_sign, *_W_negative_sign;
};
struct tm;

char *__cdecl setlocale(int, const char *);
wchar_t *__cdecl _wsetlocale(int, const wchar_t *);
struct lconv *__cdecl localeconv(void);
int __cdecl _configthreadlocale(int);
_locale_t __cdecl _create_locale(int, const char *);
_locale_t __cdecl _wcreate_locale(int, const wchar_t *);
_locale_t __cdecl _get_current_locale(void);
void __cdecl _free_locale(_locale_t);

// What a C++ library reads of the current locale.
void __cdecl _lock_locales(void);
void __cdecl _unlock_locales(void);
unsigned __cdecl ___lc_codepage_func(void);
unsigned __cdecl ___lc_collate_cp_func(void);
wchar_t **__cdecl ___lc_locale_name_func(void);
char *__cdecl _Getdays(void);
char *__cdecl _Getmonths(void);
wchar_t *__cdecl _W_Getdays(void);
wchar_t *__cdecl _W_Getmonths(void);
void *__cdecl _Gettnames(void);
void *__cdecl _W_Gettnames(void);
size_t __cdecl _Strftime(char *, size_t, const char *, const struct tm *, void *);
size_t __cdecl _Wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *, void *);
_CRT_END_C_HEADER

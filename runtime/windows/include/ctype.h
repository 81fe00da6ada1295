// Classes and cases of characters.
#pragma once

#include <corecrt_wctype.h>

_CRT_BEGIN_C_HEADER
int __cdecl isalnum(int);
int __cdecl _isalnum_l(int, _locale_t);
int __cdecl isalpha(int);
int __cdecl _isalpha_l(int, _locale_t);
int __cdecl isblank(int);
int __cdecl _isblank_l(int, _locale_t);
int __cdecl iscntrl(int);
int __cdecl _iscntrl_l(int, _locale_t);
int __cdecl isdigit(int);
int __cdecl _isdigit_l(int, _locale_t);
int __cdecl isgraph(int);
int __cdecl _isgraph_l(int, _locale_t);
int __cdecl islower(int);
int __cdecl _islower_l(int, _locale_t);
int __cdecl isprint(int);
int __cdecl _isprint_l(int, _locale_t);
int __cdecl ispunct(int);
int __cdecl _ispunct_l(int, _locale_t);
int __cdecl isspace(int);
int __cdecl _isspace_l(int, _locale_t);
int __cdecl isupper(int);
int __cdecl _isupper_l(int, _locale_t);
int __cdecl isxdigit(int);
int __cdecl _isxdigit_l(int, _locale_t);
int __cdecl __isascii(int);
int __cdecl __iscsym(int);
int __cdecl __iscsymf(int);
int __cdecl _isctype(int, int);
int __cdecl _isctype_l(int, int, _locale_t);
#define _iscsym_l(character, locale) (_isalnum_l(character, locale) || (character) == '_')
#define _iscsymf_l(character, locale) (_isalpha_l(character, locale) || (character) == '_')

int __cdecl tolower(int);
int __cdecl _tolower_l(int, _locale_t);
int __cdecl toupper(int);
int __cdecl _toupper_l(int, _locale_t);
int __cdecl _tolower(int);
int __cdecl _toupper(int);
int __cdecl __toascii(int);

int __cdecl ___mb_cur_max_func(void);
#define MB_CUR_MAX ___mb_cur_max_func()
_CRT_END_C_HEADER

#if _CRT_INTERNAL_NONSTDC_NAMES
#define isascii __isascii
#define iscsym __iscsym
#define iscsymf __iscsymf
#define toascii __toascii
#endif

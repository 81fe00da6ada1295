// Classes and cases of wide characters.
#pragma once

#include <corecrt.h>

#define WEOF ((wint_t)0xFFFF)

#define _UPPER 0x01
#define _LOWER 0x02
#define _DIGIT 0x04
#define _SPACE 0x08
#define _PUNCT 0x10
#define _CONTROL 0x20
#define _BLANK 0x40
#define _HEX 0x80
#define _LEADBYTE 0x8000
#define _ALPHA (0x0100 | _UPPER | _LOWER)

_CRT_BEGIN_C_HEADER
int __cdecl iswalnum(wint_t);
int __cdecl _iswalnum_l(wint_t, _locale_t);
int __cdecl iswalpha(wint_t);
int __cdecl _iswalpha_l(wint_t, _locale_t);
int __cdecl iswblank(wint_t);
int __cdecl _iswblank_l(wint_t, _locale_t);
int __cdecl iswcntrl(wint_t);
int __cdecl _iswcntrl_l(wint_t, _locale_t);
int __cdecl iswdigit(wint_t);
int __cdecl _iswdigit_l(wint_t, _locale_t);
int __cdecl iswgraph(wint_t);
int __cdecl _iswgraph_l(wint_t, _locale_t);
int __cdecl iswlower(wint_t);
int __cdecl _iswlower_l(wint_t, _locale_t);
int __cdecl iswprint(wint_t);
int __cdecl _iswprint_l(wint_t, _locale_t);
int __cdecl iswpunct(wint_t);
int __cdecl _iswpunct_l(wint_t, _locale_t);
int __cdecl iswspace(wint_t);
int __cdecl _iswspace_l(wint_t, _locale_t);
int __cdecl iswupper(wint_t);
int __cdecl _iswupper_l(wint_t, _locale_t);
int __cdecl iswxdigit(wint_t);
int __cdecl _iswxdigit_l(wint_t, _locale_t);
int __cdecl iswascii(wint_t);
int __cdecl __iswcsym(wint_t);
int __cdecl __iswcsymf(wint_t);

wint_t __cdecl towlower(wint_t);
wint_t __cdecl _towlower_l(wint_t, _locale_t);
wint_t __cdecl towupper(wint_t);
wint_t __cdecl _towupper_l(wint_t, _locale_t);

int __cdecl _iswcsym_l(wint_t, _locale_t);
int __cdecl _iswcsymf_l(wint_t, _locale_t);
int __cdecl iswctype(wint_t, wctype_t);
int __cdecl _iswctype_l(wint_t, wctype_t, _locale_t);
int __cdecl is_wctype(wint_t, wctype_t);
int __cdecl isleadbyte(int);
int __cdecl _isleadbyte_l(int, _locale_t);

const unsigned short *__cdecl __pctype_func(void);
const wctype_t *__cdecl __pwctype_func(void);
#define _pctype (__pctype_func())
#define _pwctype (__pwctype_func())
_CRT_END_C_HEADER

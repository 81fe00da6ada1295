// Classes of the bytes of multibyte text.
#pragma once

#include <ctype.h>

#define _MS 0x01
#define _MP 0x02
#define _M1 0x04
#define _M2 0x08
#define _SBUP 0x10
#define _SBLOW 0x20

#define _MBC_ILLEGAL (-1)
#define _MBC_SINGLE 0
#define _MBC_LEAD 1
#define _MBC_TRAIL 2

#define _KANJI_CP 932
#define _MB_CP_SBCS 0
#define _MB_CP_OEM (-2)
#define _MB_CP_ANSI (-3)
#define _MB_CP_LOCALE (-4)
#define _MB_CP_UTF8 65001

_CRT_BEGIN_C_HEADER
int __cdecl _getmbcp(void);
int __cdecl _setmbcp(int);
unsigned char *__cdecl __p__mbctype(void);
unsigned char *__cdecl __p__mbcasemap(void);
#define _mbctype (__p__mbctype())
#define _mbcasemap (__p__mbcasemap())

int __cdecl _ismbbalnum(unsigned);
int __cdecl _ismbbalnum_l(unsigned, _locale_t);
int __cdecl _ismbbalpha(unsigned);
int __cdecl _ismbbalpha_l(unsigned, _locale_t);
int __cdecl _ismbbblank(unsigned);
int __cdecl _ismbbblank_l(unsigned, _locale_t);
int __cdecl _ismbbgraph(unsigned);
int __cdecl _ismbbgraph_l(unsigned, _locale_t);
int __cdecl _ismbbkalnum(unsigned);
int __cdecl _ismbbkalnum_l(unsigned, _locale_t);
int __cdecl _ismbbkana(unsigned);
int __cdecl _ismbbkana_l(unsigned, _locale_t);
int __cdecl _ismbbkprint(unsigned);
int __cdecl _ismbbkprint_l(unsigned, _locale_t);
int __cdecl _ismbbkpunct(unsigned);
int __cdecl _ismbbkpunct_l(unsigned, _locale_t);
int __cdecl _ismbblead(unsigned);
int __cdecl _ismbblead_l(unsigned, _locale_t);
int __cdecl _ismbbprint(unsigned);
int __cdecl _ismbbprint_l(unsigned, _locale_t);
int __cdecl _ismbbpunct(unsigned);
int __cdecl _ismbbpunct_l(unsigned, _locale_t);
int __cdecl _ismbbtrail(unsigned);
int __cdecl _ismbbtrail_l(unsigned, _locale_t);
int __cdecl _ismbslead(const unsigned char *, const unsigned char *);
int __cdecl _ismbslead_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _ismbstrail(const unsigned char *, const unsigned char *);
int __cdecl _ismbstrail_l(const unsigned char *, const unsigned char *, _locale_t);
_CRT_END_C_HEADER

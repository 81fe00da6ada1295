// Multibyte text. A count is in bytes where the name has `nb`, and else in characters.
#pragma once

#include <corecrt.h>

#define _NLSCMPERROR _CRT_INT_MAX

_CRT_BEGIN_C_HEADER
// Characters
int __cdecl _ismbblead(unsigned);
int __cdecl _ismbblead_l(unsigned, _locale_t);
int __cdecl _ismbbtrail(unsigned);
int __cdecl _ismbbtrail_l(unsigned, _locale_t);
int __cdecl _ismbcalnum(unsigned);
int __cdecl _ismbcalnum_l(unsigned, _locale_t);
int __cdecl _ismbcalpha(unsigned);
int __cdecl _ismbcalpha_l(unsigned, _locale_t);
int __cdecl _ismbcblank(unsigned);
int __cdecl _ismbcblank_l(unsigned, _locale_t);
int __cdecl _ismbcdigit(unsigned);
int __cdecl _ismbcdigit_l(unsigned, _locale_t);
int __cdecl _ismbcgraph(unsigned);
int __cdecl _ismbcgraph_l(unsigned, _locale_t);
int __cdecl _ismbchira(unsigned);
int __cdecl _ismbchira_l(unsigned, _locale_t);
int __cdecl _ismbckata(unsigned);
int __cdecl _ismbckata_l(unsigned, _locale_t);
int __cdecl _ismbcl0(unsigned);
int __cdecl _ismbcl0_l(unsigned, _locale_t);
int __cdecl _ismbcl1(unsigned);
int __cdecl _ismbcl1_l(unsigned, _locale_t);
int __cdecl _ismbcl2(unsigned);
int __cdecl _ismbcl2_l(unsigned, _locale_t);
int __cdecl _ismbclegal(unsigned);
int __cdecl _ismbclegal_l(unsigned, _locale_t);
int __cdecl _ismbclower(unsigned);
int __cdecl _ismbclower_l(unsigned, _locale_t);
int __cdecl _ismbcprint(unsigned);
int __cdecl _ismbcprint_l(unsigned, _locale_t);
int __cdecl _ismbcpunct(unsigned);
int __cdecl _ismbcpunct_l(unsigned, _locale_t);
int __cdecl _ismbcspace(unsigned);
int __cdecl _ismbcspace_l(unsigned, _locale_t);
int __cdecl _ismbcsymbol(unsigned);
int __cdecl _ismbcsymbol_l(unsigned, _locale_t);
int __cdecl _ismbcupper(unsigned);
int __cdecl _ismbcupper_l(unsigned, _locale_t);
unsigned __cdecl _mbbtombc(unsigned);
unsigned __cdecl _mbbtombc_l(unsigned, _locale_t);
unsigned __cdecl _mbcjistojms(unsigned);
unsigned __cdecl _mbcjistojms_l(unsigned, _locale_t);
unsigned __cdecl _mbcjmstojis(unsigned);
unsigned __cdecl _mbcjmstojis_l(unsigned, _locale_t);
unsigned __cdecl _mbctohira(unsigned);
unsigned __cdecl _mbctohira_l(unsigned, _locale_t);
unsigned __cdecl _mbctokata(unsigned);
unsigned __cdecl _mbctokata_l(unsigned, _locale_t);
unsigned __cdecl _mbctolower(unsigned);
unsigned __cdecl _mbctolower_l(unsigned, _locale_t);
unsigned __cdecl _mbctombb(unsigned);
unsigned __cdecl _mbctombb_l(unsigned, _locale_t);
unsigned __cdecl _mbctoupper(unsigned);
unsigned __cdecl _mbctoupper_l(unsigned, _locale_t);
int __cdecl _mbbtype(unsigned char, int);
int __cdecl _mbbtype_l(unsigned char, int, _locale_t);
int __cdecl _mbsbtype(const unsigned char *, size_t);
int __cdecl _mbsbtype_l(const unsigned char *, size_t, _locale_t);
int __cdecl _ismbslead(const unsigned char *, const unsigned char *);
int __cdecl _ismbslead_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _ismbstrail(const unsigned char *, const unsigned char *);
int __cdecl _ismbstrail_l(const unsigned char *, const unsigned char *, _locale_t);

// Lengths and steps
size_t __cdecl _mbclen(const unsigned char *);
size_t __cdecl _mbclen_l(const unsigned char *, _locale_t);
size_t __cdecl _mbslen(const unsigned char *);
size_t __cdecl _mbslen_l(const unsigned char *, _locale_t);
size_t __cdecl _mbsnlen(const unsigned char *, size_t);
size_t __cdecl _mbsnlen_l(const unsigned char *, size_t, _locale_t);
size_t __cdecl _mbsnbcnt(const unsigned char *, size_t);
size_t __cdecl _mbsnbcnt_l(const unsigned char *, size_t, _locale_t);
size_t __cdecl _mbsnccnt(const unsigned char *, size_t);
size_t __cdecl _mbsnccnt_l(const unsigned char *, size_t, _locale_t);
unsigned char *__cdecl _mbsdec(const unsigned char *, const unsigned char *);
unsigned char *__cdecl _mbsdec_l(const unsigned char *, const unsigned char *, _locale_t);
unsigned char *__cdecl _mbsinc(const unsigned char *);
unsigned char *__cdecl _mbsinc_l(const unsigned char *, _locale_t);
unsigned char *__cdecl _mbsninc(const unsigned char *, size_t);
unsigned char *__cdecl _mbsninc_l(const unsigned char *, size_t, _locale_t);
unsigned __cdecl _mbsnextc(const unsigned char *);
unsigned __cdecl _mbsnextc_l(const unsigned char *, _locale_t);

// Copies
unsigned char *__cdecl _mbsdup(const unsigned char *);
void __cdecl _mbccpy(unsigned char *, const unsigned char *);
void __cdecl _mbccpy_l(unsigned char *, const unsigned char *, _locale_t);
errno_t __cdecl _mbccpy_s(unsigned char *, size_t, int *, const unsigned char *);
__CRT_ARRAY_FORM(errno_t, _mbccpy_s,
                 (unsigned char (&_Out)[_Size], int *_Arg1, const unsigned char *_Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbccpy_s_l(unsigned char *, size_t, int *, const unsigned char *, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbccpy_s_l,
                 (unsigned char (&_Out)[_Size], int *_Arg1, const unsigned char *_Arg2,
                  _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
unsigned char *__cdecl _mbscat(unsigned char *, const unsigned char *);
unsigned char *__cdecl _mbscpy(unsigned char *, const unsigned char *);
errno_t __cdecl _mbscat_s(unsigned char *, size_t, const unsigned char *);
__CRT_ARRAY_FORM(errno_t, _mbscat_s, (unsigned char (&_Out)[_Size], const unsigned char *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _mbscat_s_l(unsigned char *, size_t, const unsigned char *, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbscat_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, _locale_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbscpy_s(unsigned char *, size_t, const unsigned char *);
__CRT_ARRAY_FORM(errno_t, _mbscpy_s, (unsigned char (&_Out)[_Size], const unsigned char *_Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _mbscpy_s_l(unsigned char *, size_t, const unsigned char *, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbscpy_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, _locale_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
unsigned char *__cdecl _mbsncat(unsigned char *, const unsigned char *, size_t);
unsigned char *__cdecl _mbsncat_l(unsigned char *, const unsigned char *, size_t, _locale_t);
unsigned char *__cdecl _mbsnbcat(unsigned char *, const unsigned char *, size_t);
unsigned char *__cdecl _mbsnbcat_l(unsigned char *, const unsigned char *, size_t, _locale_t);
unsigned char *__cdecl _mbsncpy(unsigned char *, const unsigned char *, size_t);
unsigned char *__cdecl _mbsncpy_l(unsigned char *, const unsigned char *, size_t, _locale_t);
unsigned char *__cdecl _mbsnbcpy(unsigned char *, const unsigned char *, size_t);
unsigned char *__cdecl _mbsnbcpy_l(unsigned char *, const unsigned char *, size_t, _locale_t);
errno_t __cdecl _mbsncat_s(unsigned char *, size_t, const unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsncat_s,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsncat_s_l(unsigned char *, size_t, const unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsncat_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2,
                  _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
errno_t __cdecl _mbsnbcat_s(unsigned char *, size_t, const unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbcat_s,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsnbcat_s_l(unsigned char *, size_t, const unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbcat_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2,
                  _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
errno_t __cdecl _mbsncpy_s(unsigned char *, size_t, const unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsncpy_s,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsncpy_s_l(unsigned char *, size_t, const unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsncpy_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2,
                  _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
errno_t __cdecl _mbsnbcpy_s(unsigned char *, size_t, const unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbcpy_s,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsnbcpy_s_l(unsigned char *, size_t, const unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbcpy_s_l,
                 (unsigned char (&_Out)[_Size], const unsigned char *_Arg1, size_t _Arg2,
                  _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))

// Comparisons
int __cdecl _mbscmp(const unsigned char *, const unsigned char *);
int __cdecl _mbscmp_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _mbsicmp(const unsigned char *, const unsigned char *);
int __cdecl _mbsicmp_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _mbscoll(const unsigned char *, const unsigned char *);
int __cdecl _mbscoll_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _mbsicoll(const unsigned char *, const unsigned char *);
int __cdecl _mbsicoll_l(const unsigned char *, const unsigned char *, _locale_t);
int __cdecl _mbsncmp(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsncmp_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnbcmp(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnbcmp_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnicmp(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnicmp_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnbicmp(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnbicmp_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsncoll(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsncoll_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnbcoll(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnbcoll_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnicoll(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnicoll_l(const unsigned char *, const unsigned char *, size_t, _locale_t);
int __cdecl _mbsnbicoll(const unsigned char *, const unsigned char *, size_t);
int __cdecl _mbsnbicoll_l(const unsigned char *, const unsigned char *, size_t, _locale_t);

// Searches
_CONST_RETURN unsigned char *__cdecl _mbschr(const unsigned char *, unsigned);
_CONST_RETURN unsigned char *__cdecl _mbschr_l(const unsigned char *, unsigned, _locale_t);
_CONST_RETURN unsigned char *__cdecl _mbsrchr(const unsigned char *, unsigned);
_CONST_RETURN unsigned char *__cdecl _mbsrchr_l(const unsigned char *, unsigned, _locale_t);
_CONST_RETURN unsigned char *__cdecl _mbspbrk(const unsigned char *, const unsigned char *);
_CONST_RETURN unsigned char *__cdecl _mbspbrk_l(const unsigned char *, const unsigned char *,
                                                _locale_t);
_CONST_RETURN unsigned char *__cdecl _mbsstr(const unsigned char *, const unsigned char *);
_CONST_RETURN unsigned char *__cdecl _mbsstr_l(const unsigned char *, const unsigned char *,
                                               _locale_t);
size_t __cdecl _mbsspn(const unsigned char *, const unsigned char *);
size_t __cdecl _mbsspn_l(const unsigned char *, const unsigned char *, _locale_t);
size_t __cdecl _mbscspn(const unsigned char *, const unsigned char *);
size_t __cdecl _mbscspn_l(const unsigned char *, const unsigned char *, _locale_t);
unsigned char *__cdecl _mbsspnp(const unsigned char *, const unsigned char *);
unsigned char *__cdecl _mbsspnp_l(const unsigned char *, const unsigned char *, _locale_t);
unsigned char *__cdecl _mbstok(unsigned char *, const unsigned char *);
unsigned char *__cdecl _mbstok_l(unsigned char *, const unsigned char *, _locale_t);
unsigned char *__cdecl _mbstok_s(unsigned char *, const unsigned char *, unsigned char **);
unsigned char *__cdecl _mbstok_s_l(unsigned char *, const unsigned char *, unsigned char **,
                                   _locale_t);
__CRT_MUTABLE_FORM(unsigned char, _mbschr, unsigned)
__CRT_MUTABLE_FORM(unsigned char, _mbsrchr, unsigned)
__CRT_MUTABLE_FORM(unsigned char, _mbspbrk, const unsigned char *)
__CRT_MUTABLE_FORM(unsigned char, _mbsstr, const unsigned char *)

// Changes in place
unsigned char *__cdecl _mbslwr(unsigned char *);
unsigned char *__cdecl _mbslwr_l(unsigned char *, _locale_t);
unsigned char *__cdecl _mbsupr(unsigned char *);
unsigned char *__cdecl _mbsupr_l(unsigned char *, _locale_t);
unsigned char *__cdecl _mbsrev(unsigned char *);
unsigned char *__cdecl _mbsrev_l(unsigned char *, _locale_t);
errno_t __cdecl _mbslwr_s(unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbslwr_s, (unsigned char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _mbslwr_s_l(unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbslwr_s_l, (unsigned char (&_Out)[_Size], _locale_t _Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _mbsupr_s(unsigned char *, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsupr_s, (unsigned char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _mbsupr_s_l(unsigned char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsupr_s_l, (unsigned char (&_Out)[_Size], _locale_t _Arg1),
                 (_Out, _Size, _Arg1))
unsigned char *__cdecl _mbsset(unsigned char *, unsigned);
unsigned char *__cdecl _mbsset_l(unsigned char *, unsigned, _locale_t);
errno_t __cdecl _mbsset_s(unsigned char *, size_t, unsigned);
__CRT_ARRAY_FORM(errno_t, _mbsset_s, (unsigned char (&_Out)[_Size], unsigned _Arg1),
                 (_Out, _Size, _Arg1))
errno_t __cdecl _mbsset_s_l(unsigned char *, size_t, unsigned, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsset_s_l,
                 (unsigned char (&_Out)[_Size], unsigned _Arg1, _locale_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
unsigned char *__cdecl _mbsnset(unsigned char *, unsigned, size_t);
unsigned char *__cdecl _mbsnset_l(unsigned char *, unsigned, size_t, _locale_t);
unsigned char *__cdecl _mbsnbset(unsigned char *, unsigned, size_t);
unsigned char *__cdecl _mbsnbset_l(unsigned char *, unsigned, size_t, _locale_t);
errno_t __cdecl _mbsnset_s(unsigned char *, size_t, unsigned, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsnset_s, (unsigned char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsnset_s_l(unsigned char *, size_t, unsigned, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsnset_s_l,
                 (unsigned char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2, _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
errno_t __cdecl _mbsnbset_s(unsigned char *, size_t, unsigned, size_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbset_s, (unsigned char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl _mbsnbset_s_l(unsigned char *, size_t, unsigned, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _mbsnbset_s_l,
                 (unsigned char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2, _locale_t _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
_CRT_END_C_HEADER

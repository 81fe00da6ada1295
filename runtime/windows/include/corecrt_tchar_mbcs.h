// The functions of <mbstring.h> as <tchar.h> offers them, on plain `char`.
#pragma once

#include <mbstring.h>

_CRT_BEGIN_C_HEADER
void __cdecl __tchar_mbccpy(char *, const char *) __CRT_SYMBOL(_mbccpy);
size_t __cdecl __tchar_mbclen(const char *) __CRT_SYMBOL(_mbclen);
_CONST_RETURN char *__cdecl __tchar_mbschr(const char *, unsigned) __CRT_SYMBOL(_mbschr);
__CRT_MUTABLE_FORM(char, __tchar_mbschr, unsigned)
int __cdecl __tchar_mbscmp(const char *, const char *) __CRT_SYMBOL(_mbscmp);
int __cdecl __tchar_mbscoll(const char *, const char *) __CRT_SYMBOL(_mbscoll);
int __cdecl __tchar_mbscoll_l(const char *, const char *, _locale_t) __CRT_SYMBOL(_mbscoll_l);
size_t __cdecl __tchar_mbscspn(const char *, const char *) __CRT_SYMBOL(_mbscspn);
char *__cdecl __tchar_mbsdec(const char *, const char *) __CRT_SYMBOL(_mbsdec);
int __cdecl __tchar_mbsicmp(const char *, const char *) __CRT_SYMBOL(_mbsicmp);
int __cdecl __tchar_mbsicmp_l(const char *, const char *, _locale_t) __CRT_SYMBOL(_mbsicmp_l);
int __cdecl __tchar_mbsicoll(const char *, const char *) __CRT_SYMBOL(_mbsicoll);
int __cdecl __tchar_mbsicoll_l(const char *, const char *, _locale_t) __CRT_SYMBOL(_mbsicoll_l);
size_t __cdecl __tchar_mbslen(const char *) __CRT_SYMBOL(_mbslen);
size_t __cdecl __tchar_mbslen_l(const char *, _locale_t) __CRT_SYMBOL(_mbslen_l);
char *__cdecl __tchar_mbslwr(char *) __CRT_SYMBOL(_mbslwr);
char *__cdecl __tchar_mbslwr_l(char *, _locale_t) __CRT_SYMBOL(_mbslwr_l);
errno_t __cdecl __tchar_mbslwr_s(char *, size_t) __CRT_SYMBOL(_mbslwr_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbslwr_s, (char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl __tchar_mbslwr_s_l(char *, size_t, _locale_t) __CRT_SYMBOL(_mbslwr_s_l);
char *__cdecl __tchar_mbsnbcat(char *, const char *, size_t) __CRT_SYMBOL(_mbsnbcat);
errno_t __cdecl __tchar_mbsnbcat_s(char *, size_t, const char *, size_t) __CRT_SYMBOL(_mbsnbcat_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsnbcat_s,
                 (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
int __cdecl __tchar_mbsnbcmp(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnbcmp);
size_t __cdecl __tchar_mbsnbcnt(const char *, size_t) __CRT_SYMBOL(_mbsnbcnt);
int __cdecl __tchar_mbsnbcoll(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnbcoll);
int __cdecl __tchar_mbsnbcoll_l(const char *, const char *, size_t, _locale_t)
    __CRT_SYMBOL(_mbsnbcoll_l);
char *__cdecl __tchar_mbsnbcpy(char *, const char *, size_t) __CRT_SYMBOL(_mbsnbcpy);
errno_t __cdecl __tchar_mbsnbcpy_s(char *, size_t, const char *, size_t) __CRT_SYMBOL(_mbsnbcpy_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsnbcpy_s,
                 (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
int __cdecl __tchar_mbsnbicmp(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnbicmp);
int __cdecl __tchar_mbsnbicmp_l(const char *, const char *, size_t, _locale_t)
    __CRT_SYMBOL(_mbsnbicmp_l);
int __cdecl __tchar_mbsnbicoll(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnbicoll);
int __cdecl __tchar_mbsnbicoll_l(const char *, const char *, size_t, _locale_t)
    __CRT_SYMBOL(_mbsnbicoll_l);
char *__cdecl __tchar_mbsnbset(char *, unsigned, size_t) __CRT_SYMBOL(_mbsnbset);
errno_t __cdecl __tchar_mbsnbset_s(char *, size_t, unsigned, size_t) __CRT_SYMBOL(_mbsnbset_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsnbset_s, (char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
char *__cdecl __tchar_mbsncat(char *, const char *, size_t) __CRT_SYMBOL(_mbsncat);
errno_t __cdecl __tchar_mbsncat_s(char *, size_t, const char *, size_t) __CRT_SYMBOL(_mbsncat_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsncat_s, (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
size_t __cdecl __tchar_mbsnccnt(const char *, size_t) __CRT_SYMBOL(_mbsnccnt);
int __cdecl __tchar_mbsncmp(const char *, const char *, size_t) __CRT_SYMBOL(_mbsncmp);
int __cdecl __tchar_mbsncoll(const char *, const char *, size_t) __CRT_SYMBOL(_mbsncoll);
char *__cdecl __tchar_mbsncpy(char *, const char *, size_t) __CRT_SYMBOL(_mbsncpy);
errno_t __cdecl __tchar_mbsncpy_s(char *, size_t, const char *, size_t) __CRT_SYMBOL(_mbsncpy_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsncpy_s, (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
unsigned __cdecl __tchar_mbsnextc(const char *) __CRT_SYMBOL(_mbsnextc);
int __cdecl __tchar_mbsnicmp(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnicmp);
int __cdecl __tchar_mbsnicmp_l(const char *, const char *, size_t, _locale_t)
    __CRT_SYMBOL(_mbsnicmp_l);
int __cdecl __tchar_mbsnicoll(const char *, const char *, size_t) __CRT_SYMBOL(_mbsnicoll);
char *__cdecl __tchar_mbsninc(const char *, size_t) __CRT_SYMBOL(_mbsninc);
size_t __cdecl __tchar_mbsnlen(const char *, size_t) __CRT_SYMBOL(_mbsnlen);
size_t __cdecl __tchar_mbsnlen_l(const char *, size_t, _locale_t) __CRT_SYMBOL(_mbsnlen_l);
char *__cdecl __tchar_mbsnset(char *, unsigned, size_t) __CRT_SYMBOL(_mbsnset);
errno_t __cdecl __tchar_mbsnset_s(char *, size_t, unsigned, size_t) __CRT_SYMBOL(_mbsnset_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsnset_s, (char (&_Out)[_Size], unsigned _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
_CONST_RETURN char *__cdecl __tchar_mbspbrk(const char *, const char *) __CRT_SYMBOL(_mbspbrk);
__CRT_MUTABLE_FORM(char, __tchar_mbspbrk, const char *)
_CONST_RETURN char *__cdecl __tchar_mbsrchr(const char *, unsigned) __CRT_SYMBOL(_mbsrchr);
__CRT_MUTABLE_FORM(char, __tchar_mbsrchr, unsigned)
char *__cdecl __tchar_mbsrev(char *) __CRT_SYMBOL(_mbsrev);
char *__cdecl __tchar_mbsset(char *, unsigned) __CRT_SYMBOL(_mbsset);
errno_t __cdecl __tchar_mbsset_s(char *, size_t, unsigned) __CRT_SYMBOL(_mbsset_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsset_s, (char (&_Out)[_Size], unsigned _Arg1),
                 (_Out, _Size, _Arg1))
size_t __cdecl __tchar_mbsspn(const char *, const char *) __CRT_SYMBOL(_mbsspn);
char *__cdecl __tchar_mbsspnp(const char *, const char *) __CRT_SYMBOL(_mbsspnp);
_CONST_RETURN char *__cdecl __tchar_mbsstr(const char *, const char *) __CRT_SYMBOL(_mbsstr);
__CRT_MUTABLE_FORM(char, __tchar_mbsstr, const char *)
char *__cdecl __tchar_mbstok(char *, const char *) __CRT_SYMBOL(_mbstok);
char *__cdecl __tchar_mbstok_s(char *, const char *, char **) __CRT_SYMBOL(_mbstok_s);
char *__cdecl __tchar_mbsupr(char *) __CRT_SYMBOL(_mbsupr);
char *__cdecl __tchar_mbsupr_l(char *, _locale_t) __CRT_SYMBOL(_mbsupr_l);
errno_t __cdecl __tchar_mbsupr_s(char *, size_t) __CRT_SYMBOL(_mbsupr_s);
__CRT_ARRAY_FORM(errno_t, __tchar_mbsupr_s, (char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl __tchar_mbsupr_s_l(char *, size_t, _locale_t) __CRT_SYMBOL(_mbsupr_s_l);
_CRT_END_C_HEADER

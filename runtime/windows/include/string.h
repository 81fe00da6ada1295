// Text that ends in a null.
#pragma once
#define _INC_STRING

#include <corecrt_memory.h>
#include <corecrt_wstring.h>

#define _NLSCMPERROR _CRT_INT_MAX

_CRT_BEGIN_C_HEADER
// Lengths
size_t __cdecl strlen(const char *);
size_t __cdecl strnlen(const char *, size_t);
size_t __cdecl strnlen_s(const char *, size_t);
size_t __cdecl __strncnt(const char *, size_t);

// Copies
char *__cdecl strcpy(char *, const char *);
char *__cdecl strcat(char *, const char *);
char *__cdecl strncpy(char *, const char *, size_t);
char *__cdecl strncat(char *, const char *, size_t);
errno_t __cdecl strcpy_s(char *, size_t, const char *);
__CRT_ARRAY_FORM(errno_t, strcpy_s, (char (&_Out)[_Size], const char *_Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl strcat_s(char *, size_t, const char *);
__CRT_ARRAY_FORM(errno_t, strcat_s, (char (&_Out)[_Size], const char *_Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl strncpy_s(char *, size_t, const char *, size_t);
__CRT_ARRAY_FORM(errno_t, strncpy_s, (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
errno_t __cdecl strncat_s(char *, size_t, const char *, size_t);
__CRT_ARRAY_FORM(errno_t, strncat_s, (char (&_Out)[_Size], const char *_Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
char *__cdecl _strdup(const char *);

// Comparisons
int __cdecl strcmp(const char *, const char *);
int __cdecl _strcmpi(const char *, const char *);
int __cdecl strncmp(const char *, const char *, size_t);
int __cdecl _stricmp(const char *, const char *);
int __cdecl _stricmp_l(const char *, const char *, _locale_t);
int __cdecl strcoll(const char *, const char *);
int __cdecl _strcoll_l(const char *, const char *, _locale_t);
int __cdecl _stricoll(const char *, const char *);
int __cdecl _stricoll_l(const char *, const char *, _locale_t);
int __cdecl _strnicmp(const char *, const char *, size_t);
int __cdecl _strnicmp_l(const char *, const char *, size_t, _locale_t);
int __cdecl _strncoll(const char *, const char *, size_t);
int __cdecl _strncoll_l(const char *, const char *, size_t, _locale_t);
int __cdecl _strnicoll(const char *, const char *, size_t);
int __cdecl _strnicoll_l(const char *, const char *, size_t, _locale_t);
size_t __cdecl strxfrm(char *, const char *, size_t);
size_t __cdecl _strxfrm_l(char *, const char *, size_t, _locale_t);

// Searches
size_t __cdecl strspn(const char *, const char *);
size_t __cdecl strcspn(const char *, const char *);
_CONST_RETURN char *__cdecl strpbrk(const char *, const char *);
char *__cdecl strtok(char *, const char *);
char *__cdecl strtok_s(char *, const char *, char **);
__CRT_MUTABLE_FORM(char, strchr, int)
__CRT_MUTABLE_FORM(char, strrchr, int)
__CRT_MUTABLE_FORM(char, strstr, const char *)
__CRT_MUTABLE_FORM(char, strpbrk, const char *)

// Changes in place
char *__cdecl _strlwr(char *);
char *__cdecl _strlwr_l(char *, _locale_t);
char *__cdecl _strupr(char *);
char *__cdecl _strupr_l(char *, _locale_t);
errno_t __cdecl _strlwr_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, _strlwr_s, (char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _strlwr_s_l(char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _strlwr_s_l, (char (&_Out)[_Size], _locale_t _Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl _strupr_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, _strupr_s, (char (&_Out)[_Size]), (_Out, _Size))
errno_t __cdecl _strupr_s_l(char *, size_t, _locale_t);
__CRT_ARRAY_FORM(errno_t, _strupr_s_l, (char (&_Out)[_Size], _locale_t _Arg1), (_Out, _Size, _Arg1))
char *__cdecl _strrev(char *);
char *__cdecl _strset(char *, int);
char *__cdecl _strnset(char *, int, size_t);
errno_t __cdecl _strset_s(char *, size_t, int);
__CRT_ARRAY_FORM(errno_t, _strset_s, (char (&_Out)[_Size], int _Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl _strnset_s(char *, size_t, int, size_t);
__CRT_ARRAY_FORM(errno_t, _strnset_s, (char (&_Out)[_Size], int _Arg1, size_t _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))

// Errors
char *__cdecl strerror(int);
char *__cdecl _strerror(const char *);
errno_t __cdecl strerror_s(char *, size_t, int);
__CRT_ARRAY_FORM(errno_t, strerror_s, (char (&_Out)[_Size], int _Arg1), (_Out, _Size, _Arg1))
errno_t __cdecl _strerror_s(char *, size_t, const char *);
__CRT_ARRAY_FORM(errno_t, _strerror_s, (char (&_Out)[_Size], const char *_Arg1),
                 (_Out, _Size, _Arg1))

#if _CRT_INTERNAL_NONSTDC_NAMES
int __cdecl strcmpi(const char *, const char *);
char *__cdecl strdup(const char *);
int __cdecl stricmp(const char *, const char *);
char *__cdecl strlwr(char *);
int __cdecl strnicmp(const char *, const char *, size_t);
char *__cdecl strnset(char *, int, size_t);
char *__cdecl strrev(char *);
char *__cdecl strset(char *, int);
char *__cdecl strupr(char *);
#endif
_CRT_END_C_HEADER

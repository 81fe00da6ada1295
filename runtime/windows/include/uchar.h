// UTF-16 and UTF-32 conversions.
#pragma once

#include <corecrt.h>

#if !defined(__cplusplus) || __cplusplus < 201103L
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#endif
#if !defined(__cplusplus) && __STDC_VERSION__ >= 202311L
typedef unsigned char char8_t;
#endif

_CRT_BEGIN_C_HEADER
size_t __cdecl mbrtoc16(char16_t *, const char *, size_t, mbstate_t *);
size_t __cdecl mbrtoc32(char32_t *, const char *, size_t, mbstate_t *);
size_t __cdecl c16rtomb(char *, char16_t, mbstate_t *);
size_t __cdecl c32rtomb(char *, char32_t, mbstate_t *);
_CRT_END_C_HEADER

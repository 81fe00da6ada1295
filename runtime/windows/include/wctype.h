// Classes and mappings of wide characters, by name.
#pragma once

#include <corecrt_wctype.h>

_CRT_BEGIN_C_HEADER
typedef wchar_t wctrans_t;

wctrans_t __cdecl wctrans(const char *);
wint_t __cdecl towctrans(wint_t, wctrans_t);
wctype_t __cdecl wctype(const char *);
_CRT_END_C_HEADER

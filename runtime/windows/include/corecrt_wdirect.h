// Directories that have wide names.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
wchar_t *__cdecl _wgetcwd(wchar_t *, int);
wchar_t *__cdecl _wgetdcwd(int, wchar_t *, int);
int __cdecl _wchdir(const wchar_t *);
int __cdecl _wmkdir(const wchar_t *);
int __cdecl _wrmdir(const wchar_t *);
_CRT_END_C_HEADER

// Starting programs that have wide names and arguments.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
int __cdecl _wsystem(const wchar_t *);
intptr_t __cdecl _wexecl(const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wexecle(const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wexeclp(const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wexeclpe(const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wexecv(const wchar_t *, const wchar_t *const *);
intptr_t __cdecl _wexecvp(const wchar_t *, const wchar_t *const *);
intptr_t __cdecl _wexecve(const wchar_t *, const wchar_t *const *, const wchar_t *const *);
intptr_t __cdecl _wexecvpe(const wchar_t *, const wchar_t *const *, const wchar_t *const *);
intptr_t __cdecl _wspawnl(int, const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wspawnle(int, const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wspawnlp(int, const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wspawnlpe(int, const wchar_t *, const wchar_t *, ...);
intptr_t __cdecl _wspawnv(int, const wchar_t *, const wchar_t *const *);
intptr_t __cdecl _wspawnvp(int, const wchar_t *, const wchar_t *const *);
intptr_t __cdecl _wspawnve(int, const wchar_t *, const wchar_t *const *, const wchar_t *const *);
intptr_t __cdecl _wspawnvpe(int, const wchar_t *, const wchar_t *const *, const wchar_t *const *);
_CRT_END_C_HEADER

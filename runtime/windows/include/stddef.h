// The compiler's types, and what Microsoft's header has besides.
#include_next <stddef.h>

#ifndef _INC_STDDEF
#define _INC_STDDEF
#include <corecrt.h>

_CRT_BEGIN_C_HEADER
errno_t __cdecl _get_errno(int *);
errno_t __cdecl _set_errno(int);
unsigned long __cdecl __threadid(void);
uintptr_t __cdecl __threadhandle(void);
#define _threadid (__threadid())
_CRT_END_C_HEADER
#endif

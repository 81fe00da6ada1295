// Sets mingw-w64's headers up for the UCRT and for a compiler that has _MSC_VER and no __GNUC__.
#pragma once

#ifndef _UCRT
#define _UCRT
#endif

#if defined(_M_IX86) && !defined(_X86_)
#define _X86_ 1
#endif

// The runtime's functions are reached through import thunks, so a program may define its own.
#ifndef _CRTIMP
#define _CRTIMP
#endif
#define __MINGW_IMPORT extern __declspec(dllimport)

// mingw-w64's own printf, and its inline bodies, assume an 80-bit long double.
#undef __USE_MINGW_ANSI_STDIO
#define __USE_MINGW_ANSI_STDIO 0
#define __CRT__NO_INLINE 1

#define DECLSPEC_UUID(id) __declspec(uuid(id))
#ifdef __cplusplus
#define DECLSPEC_NOVTABLE __declspec(novtable)
#endif

#include_next <_mingw.h>

// Without __GNUC__, mingw-w64 defines attributes away.
#undef __attribute__
#undef __restrict__
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#undef __MINGW_ATTRIB_MALLOC
#undef __MINGW_NOTHROW
#undef __MINGW_EXTENSION
#define __MINGW_ATTRIB_NORETURN __attribute__((__noreturn__))
#define __MINGW_ATTRIB_DEPRECATED __attribute__((__deprecated__))
#define __MINGW_ATTRIB_MALLOC __attribute__((__malloc__))
#define __MINGW_NOTHROW __attribute__((__nothrow__))
#define __MINGW_EXTENSION __extension__

// Without `inline`, every unused wrapper in <stdio.h> is a candidate for code generation.
#ifndef __cplusplus
#undef __mingw_ovr
#define __mingw_ovr static __inline __cdecl
#endif

#include <vcruntime.h>

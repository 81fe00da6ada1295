// What mingw-w64's Win32 headers expect of their C runtime, here for Microsoft's dialect of C.
#pragma once

#ifndef RC_INVOKED
#include <corecrt.h>
#endif

#if defined(_M_IX86) && !defined(_X86_)
#define _X86_ 1
#endif

#include <sdkddkver.h>

#define __LONG32 long
#define __MSABI_LONG(number) number##L

#define __CRT_INLINE __inline
#define __GNU_EXTENSION __extension__
#define __MINGW_EXTENSION __extension__
#define __MINGW_INTRIN_INLINE __forceinline
#define __MINGW_ATTRIB_NORETURN __attribute__((__noreturn__))
#define __MINGW_ATTRIB_UNUSED __attribute__((__unused__))
#define __MINGW_SELECTANY __declspec(selectany)
#define __MINGW_BROKEN_INTERFACE(reason) __attribute__((__deprecated__(reason)))

// Members that have no names, unless a program asks for them.
#define __ANONYMOUS_DEFINED
#define _ANONYMOUS_STRUCT __extension__
#define _ANONYMOUS_UNION __extension__
#define __C89_NAMELESS __extension__
#ifdef NONAMELESSUNION
#define _UNION_NAME(name) name
#define _STRUCT_NAME(name) name
#else
#define _UNION_NAME(name)
#define _STRUCT_NAME(name)
#endif
#define DUMMYUNIONNAME1 _UNION_NAME(u1)
#define DUMMYSTRUCTNAME1 _STRUCT_NAME(s1)
#define __C89_NAMELESSUNIONNAME
#define __C89_NAMELESSUNIONNAME1
#define __C89_NAMELESSUNIONNAME2
#define __C89_NAMELESSUNIONNAME3
#define __C89_NAMELESSUNIONNAME4
#define __C89_NAMELESSSTRUCTNAME
#define __C89_NAMELESSSTRUCTNAME1
#define __C89_NAMELESSSTRUCTNAME2
#define __C89_NAMELESSSTRUCTNAME3

// Each interface carries the identifier that __uuidof reads.
#define USE___UUIDOF 1
#ifdef __cplusplus
#define DECLSPEC_UUID(id) __declspec(uuid(id))
#define DECLSPEC_NOVTABLE __declspec(novtable)
#define __TENON_IDENTIFY(key, name, id) key DECLSPEC_UUID(id) name;
#else
#define DECLSPEC_UUID(id)
#define DECLSPEC_NOVTABLE
#define __TENON_IDENTIFY(key, name, id)
#endif

// The types and macros that all of the runtime's headers share.
#pragma once
#define _VCRUNTIME_H

#include <sal.h>
#include <vadefs.h>

#define _CRT_STRINGIZE_(x) #x
#define _CRT_STRINGIZE(x) _CRT_STRINGIZE_(x)
#define _CRT_WIDE_(text) L##text
#define _CRT_WIDE(text) _CRT_WIDE_(text)
#define _CRT_CONCATENATE_(left, right) left##right
#define _CRT_CONCATENATE(left, right) _CRT_CONCATENATE_(left, right)
#define _CRT_UNPARENTHESIZE_(...) __VA_ARGS__
#define _CRT_UNPARENTHESIZE(...) _CRT_UNPARENTHESIZE_ __VA_ARGS__

// The runtime's structs keep their layout under a program's own packing.
#ifdef __cplusplus
#define _CRT_BEGIN_C_HEADER _Pragma("pack(push, 8)") extern "C" {
#define _CRT_END_C_HEADER                                                                          \
  }                                                                                                \
  _Pragma("pack(pop)")
#else
#define _CRT_BEGIN_C_HEADER _Pragma("pack(push, 8)")
#define _CRT_END_C_HEADER _Pragma("pack(pop)")
#endif

#if !defined(__cplusplus)
#define _CRT_NOEXCEPT
#elif __cplusplus >= 201103L
#define _CRT_NOEXCEPT noexcept
#else
#define _CRT_NOEXCEPT throw()
#endif

// The runtime's functions are reached through import thunks, so a program may define its own.
#ifndef _CRTIMP
#define _CRTIMP
#endif
#define _VCRTIMP _CRTIMP
#define __CRTDECL __cdecl
#define __CLRCALL_OR_CDECL __cdecl
#define __CLRCALL_PURE_OR_CDECL __cdecl
#define __CLR_OR_THIS_CALL

// Makes a declaration stand for the C function that has this name.
#define __CRT_SYMBOL(name) __asm__(_CRT_STRINGIZE(__USER_LABEL_PREFIX__) #name)

#define _CRT_DEPRECATE_TEXT(text) __declspec(deprecated(text))
#define _CRT_INSECURE_DEPRECATE(replacement)

#ifndef _HAS_EXCEPTIONS
#define _HAS_EXCEPTIONS 1
#endif

#ifdef __cplusplus
#ifndef _HAS_CXX17
#define _HAS_CXX17 (__cplusplus > 201402L)
#endif
#ifndef _HAS_CXX20
#define _HAS_CXX20 (__cplusplus > 201703L)
#endif
#ifndef _HAS_CXX23
#define _HAS_CXX23 (__cplusplus > 202002L)
#endif
#ifndef _HAS_CXX26
#define _HAS_CXX26 (__cplusplus > 202302L)
#endif
#endif

#ifndef _HAS_NODISCARD
#if defined(__cplusplus) && __cplusplus >= 201103L
#define _HAS_NODISCARD 1
#else
#define _HAS_NODISCARD 0
#endif
#endif
#if _HAS_NODISCARD
#define _NODISCARD [[nodiscard]]
#else
#define _NODISCARD
#endif

#ifdef _WIN64
#define _UNALIGNED __unaligned
#else
#define _UNALIGNED
#endif

#ifndef _SIZE_T_DEFINED
#define _SIZE_T_DEFINED
typedef __SIZE_TYPE__ size_t;
#endif
#ifndef _PTRDIFF_T_DEFINED
#define _PTRDIFF_T_DEFINED
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
#ifndef _INTPTR_T_DEFINED
#define _INTPTR_T_DEFINED
typedef __INTPTR_TYPE__ intptr_t;
#endif
#ifndef _WCHAR_T_DEFINED
#define _WCHAR_T_DEFINED
#if __is_identifier(wchar_t)
typedef unsigned short wchar_t;
#endif
#endif

#ifndef NULL
#ifdef __cplusplus
#define NULL 0
#else
#define NULL ((void *)0)
#endif
#endif

// In C++ a pointer is an error, as only an array has a count.
#ifdef __cplusplus
extern "C++" template <class _Element, size_t _Count>
char (*__countof_helper(_Element (&)[_Count]))[_Count];
#define __crt_countof(array) (sizeof(*__countof_helper(array)) + 0)
#else
#define __crt_countof(array) (sizeof(array) / sizeof((array)[0]))
#endif

_CRT_BEGIN_C_HEADER
extern uintptr_t __security_cookie;
void __cdecl __security_init_cookie(void);
_CRT_END_C_HEADER

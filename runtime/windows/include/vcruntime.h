// The macros that Microsoft's runtime headers share.
#pragma once

#include <_mingw.h>

#ifdef __cplusplus
#define _CRT_BEGIN_C_HEADER extern "C" {
#define _CRT_END_C_HEADER }
#else
#define _CRT_BEGIN_C_HEADER
#define _CRT_END_C_HEADER
#endif

#if !defined(__cplusplus)
#define _CRT_NOEXCEPT
#elif __cplusplus >= 201103L
#define _CRT_NOEXCEPT noexcept
#else
#define _CRT_NOEXCEPT throw()
#endif

#ifndef _HAS_EXCEPTIONS
#define _HAS_EXCEPTIONS 1
#endif

// The types that describe a file. Microsoft's C library has no others of POSIX's.
#pragma once

#include <corecrt.h>

#ifndef _INO_T_DEFINED
#define _INO_T_DEFINED
typedef unsigned short _ino_t;
#if _CRT_INTERNAL_NONSTDC_NAMES
typedef _ino_t ino_t;
#endif
#endif

#ifndef _DEV_T_DEFINED
#define _DEV_T_DEFINED
typedef unsigned _dev_t;
#if _CRT_INTERNAL_NONSTDC_NAMES
typedef _dev_t dev_t;
#endif
#endif

#ifndef _OFF_T_DEFINED
#define _OFF_T_DEFINED
typedef long _off_t;
#if _CRT_INTERNAL_NONSTDC_NAMES
typedef _off_t off_t;
#endif
#endif

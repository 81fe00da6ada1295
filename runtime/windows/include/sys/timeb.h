// The present, to the millisecond.
#pragma once

#include <corecrt.h>

#define __CRT_PRECISE_TIME(name, Time)                                                             \
  struct name {                                                                                    \
    Time time;                                                                                     \
    unsigned short millitm;                                                                        \
    short timezone, dstflag;                                                                       \
  }

#ifdef _USE_32BIT_TIME_T
#define _timeb __timeb32
#define _ftime _ftime32
#define _ftime_s _ftime32_s
#else
#define _timeb __timeb64
#define _ftime _ftime64
#define _ftime_s _ftime64_s
#endif

_CRT_BEGIN_C_HEADER
__CRT_PRECISE_TIME(__timeb32, __time32_t);
__CRT_PRECISE_TIME(__timeb64, __time64_t);

void __cdecl _ftime32(struct __timeb32 *);
void __cdecl _ftime64(struct __timeb64 *);
errno_t __cdecl _ftime32_s(struct __timeb32 *);
errno_t __cdecl _ftime64_s(struct __timeb64 *);

#if _CRT_INTERNAL_NONSTDC_NAMES
__CRT_PRECISE_TIME(timeb, time_t);
void __cdecl ftime(struct timeb *) __CRT_TIME32(_ftime32);
#endif
_CRT_END_C_HEADER

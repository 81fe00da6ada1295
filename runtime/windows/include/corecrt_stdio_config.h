// Streams, and the options with which this module calls the UCRT's printf and scanf.
#pragma once

#include <corecrt.h>

#ifdef _CRT_STDIO_ISO_WIDE_SPECIFIERS
#pragma comment(linker,                                                                            \
                "/include:" _CRT_STRINGIZE(__USER_LABEL_PREFIX__) "__tenon_iso_wide_specifiers")
#endif

_CRT_BEGIN_C_HEADER
#ifndef _FILE_DEFINED
#define _FILE_DEFINED
typedef struct _iobuf {
  void *_Placeholder;
} FILE;
#endif

FILE *__cdecl __acrt_iob_func(unsigned);
#define stdin (__acrt_iob_func(0))
#define stdout (__acrt_iob_func(1))
#define stderr (__acrt_iob_func(2))

unsigned long long *__cdecl __local_stdio_printf_options(void);
unsigned long long *__cdecl __local_stdio_scanf_options(void);
_CRT_END_C_HEADER

#define _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS (*__local_stdio_printf_options())
#define _CRT_INTERNAL_PRINTF_LEGACY_VSPRINTF_NULL_TERMINATION 0x01ULL
#define _CRT_INTERNAL_PRINTF_STANDARD_SNPRINTF_BEHAVIOR 0x02ULL
#define _CRT_INTERNAL_PRINTF_LEGACY_WIDE_SPECIFIERS 0x04ULL
#define _CRT_INTERNAL_PRINTF_LEGACY_MSVCRT_COMPATIBILITY 0x08ULL
#define _CRT_INTERNAL_PRINTF_LEGACY_THREE_DIGIT_EXPONENTS 0x10ULL
#define _CRT_INTERNAL_PRINTF_STANDARD_ROUNDING 0x20ULL

#define _CRT_INTERNAL_LOCAL_SCANF_OPTIONS (*__local_stdio_scanf_options())
#define _CRT_INTERNAL_SCANF_SECURECRT 0x01ULL
#define _CRT_INTERNAL_SCANF_LEGACY_WIDE_SPECIFIERS 0x02ULL
#define _CRT_INTERNAL_SCANF_LEGACY_MSVCRT_COMPATIBILITY 0x04ULL

// printf, scanf and their kin, over the UCRT's common functions. Microsoft has them in headers.
// Each is weak, so that a program can define one and use the others.
#include <stdarg.h>
#include <stdio.h>

#define PRINT _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS
#define SCAN _CRT_INTERNAL_LOCAL_SCANF_OPTIONS
#define STANDARD (PRINT | _CRT_INTERNAL_PRINTF_STANDARD_SNPRINTF_BEHAVIOR)
#define LEGACY (PRINT | _CRT_INTERNAL_PRINTF_LEGACY_VSPRINTF_NULL_TERMINATION)
#define UNLIMITED ((size_t)-1)

// Defines a function that takes `args` after its format.
#define LISTED(name, call, ...)                                                                    \
  __attribute__((weak)) int name(__VA_ARGS__, va_list args) {                                      \
    int result = call;                                                                             \
    return result < 0 ? -1 : result;                                                               \
  }

// Defines the function above, and another that takes `...`.
#define BOTH(variadic, listed, call, ...)                                                          \
  LISTED(listed, call, __VA_ARGS__)                                                                \
  __attribute__((weak)) int variadic(__VA_ARGS__, ...) {                                           \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    int result = call;                                                                             \
    va_end(args);                                                                                  \
    return result < 0 ? -1 : result;                                                               \
  }

// clang-format off
BOTH(printf, vprintf, __stdio_common_vfprintf(PRINT, stdout, format, NULL, args),
     const char *format)
BOTH(fprintf, vfprintf, __stdio_common_vfprintf(PRINT, file, format, NULL, args),
     FILE *file, const char *format)
BOTH(sprintf, vsprintf, __stdio_common_vsprintf(LEGACY, text, UNLIMITED, format, NULL, args),
     char *text, const char *format)
BOTH(snprintf, vsnprintf, __stdio_common_vsprintf(STANDARD, text, size, format, NULL, args),
     char *text, size_t size, const char *format)
BOTH(scanf, vscanf, __stdio_common_vfscanf(SCAN, stdin, format, NULL, args),
     const char *format)
BOTH(fscanf, vfscanf, __stdio_common_vfscanf(SCAN, file, format, NULL, args),
     FILE *file, const char *format)
BOTH(sscanf, vsscanf, __stdio_common_vsscanf(SCAN, text, UNLIMITED, format, NULL, args),
     const char *text, const char *format)
LISTED(_vscprintf, __stdio_common_vsprintf(STANDARD, NULL, 0, format, NULL, args),
       const char *format)
LISTED(_vsnprintf, __stdio_common_vsprintf(LEGACY, text, size, format, NULL, args),
       char *text, size_t size, const char *format)
LISTED(_vsnwprintf, __stdio_common_vswprintf(LEGACY, text, size, format, NULL, args),
       wchar_t *text, size_t size, const wchar_t *format)
// clang-format on

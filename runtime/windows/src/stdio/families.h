// Defines printf, scanf and their kin over the UCRT's common functions. Microsoft has them in
// headers. Each is weak, so that a program can define one and use the others.
#pragma once

#include <stdarg.h>
#include <stdio.h>

#define PRINT _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS
#define SCAN _CRT_INTERNAL_LOCAL_SCANF_OPTIONS
#define SCAN_SIZED (SCAN | _CRT_INTERNAL_SCANF_SECURECRT)
#define UNLIMITED ((size_t)-1)

// `call` is the result. It may use the parameters, of which the last is `format`, and `locale` and
// `rest`.
#define WITH_LIST(name, call, ...)                                                                 \
  __attribute__((weak)) int name(__VA_ARGS__, va_list rest) {                                      \
    const _locale_t locale = NULL;                                                                 \
    int result = call;                                                                             \
    return result < 0 ? -1 : result;                                                               \
  }
#define WITH_DOTS(name, call, ...)                                                                 \
  __attribute__((weak)) int name(__VA_ARGS__, ...) {                                               \
    const _locale_t locale = NULL;                                                                 \
    va_list rest;                                                                                  \
    va_start(rest, format);                                                                        \
    int result = call;                                                                             \
    va_end(rest);                                                                                  \
    return result < 0 ? -1 : result;                                                               \
  }

// The two forms that use the current locale, such as printf and vprintf. `start` is `_` or nothing.
#define PLAIN(start, name, call, ...)                                                              \
  WITH_DOTS(start##name, call, __VA_ARGS__)                                                        \
  WITH_LIST(start##v##name, call, __VA_ARGS__)

// The two that take a locale, such as _printf_l and _vprintf_l.
#define LOCALIZED(start, name, call, ...)                                                          \
  __attribute__((weak)) int start##v##name##_l(__VA_ARGS__, _locale_t locale, va_list rest) {      \
    int result = call;                                                                             \
    return result < 0 ? -1 : result;                                                               \
  }                                                                                                \
  __attribute__((weak)) int start##name##_l(__VA_ARGS__, _locale_t locale, ...) {                  \
    va_list rest;                                                                                  \
    va_start(rest, locale);                                                                        \
    int result = call;                                                                             \
    va_end(rest);                                                                                  \
    return result < 0 ? -1 : result;                                                               \
  }

#define FAMILY(start, name, call, ...)                                                             \
  PLAIN(start, name, call, __VA_ARGS__)                                                            \
  LOCALIZED(_, name, call, __VA_ARGS__)

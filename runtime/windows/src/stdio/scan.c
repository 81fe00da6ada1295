// Scanning streams and buffers.
#include "families.h"

#define FAMILIES(T, w, kind, options)                                                              \
  FAMILY(, w##scanf##kind, __stdio_common_vf##w##scanf(options, stdin, format, locale, rest),      \
         const T *format)                                                                          \
  FAMILY(, f##w##scanf##kind, __stdio_common_vf##w##scanf(options, file, format, locale, rest),    \
         FILE *file, const T *format)                                                              \
  FAMILY(, s##w##scanf##kind,                                                                      \
         __stdio_common_vs##w##scanf(options, text, UNLIMITED, format, locale, rest),              \
         const T *text, const T *format)                                                           \
  FAMILY(_, sn##w##scanf##kind,                                                                    \
         __stdio_common_vs##w##scanf(options, text, size, format, locale, rest), const T *text,    \
         size_t size, const T *format)

FAMILIES(char, , , SCAN)
FAMILIES(char, , _s, SCAN_SIZED)
FAMILIES(wchar_t, w, , SCAN)
FAMILIES(wchar_t, w, _s, SCAN_SIZED)

// Printing to buffers. The families differ in what they do with text that does not fit.
#include "families.h"

// The result is the whole length, and a null ends what fits.
#define COUNTS (PRINT | _CRT_INTERNAL_PRINTF_STANDARD_SNPRINTF_BEHAVIOR)
// The result is -1, and text may fill the buffer without a null.
#define FILLS (PRINT | _CRT_INTERNAL_PRINTF_LEGACY_VSPRINTF_NULL_TERMINATION)

#define TO(w, kind, options, text, size)                                                           \
  __stdio_common_vs##w##printf##kind(options, text, size, format, locale, rest)
#define SIZED(T) T *text, size_t size, const T *format

#define FAMILIES(T, w)                                                                             \
  FAMILY(_, sn##w##printf, TO(w, , FILLS, text, size), SIZED(T))                                   \
  FAMILY(, s##w##printf_s, TO(w, _s, PRINT, text, size), SIZED(T))                                 \
  FAMILY(_, s##w##printf_p, TO(w, _p, PRINT, text, size), SIZED(T))                                \
  FAMILY(_, sc##w##printf, TO(w, , COUNTS, NULL, 0), const T *format)                              \
  FAMILY(_, sc##w##printf_p, TO(w, _p, COUNTS, NULL, 0), const T *format)                          \
  FAMILY(_, sn##w##printf_s,                                                                       \
         __stdio_common_vsn##w##printf_s(PRINT, text, size, most, format, locale, rest), T *text,  \
         size_t size, size_t most, const T *format)

FAMILIES(char, )
FAMILY(, sprintf, TO(, , FILLS, text, UNLIMITED), char *text, const char *format)
FAMILY(_, snprintf_c, TO(, , PRINT, text, size), SIZED(char))
PLAIN(, snprintf, TO(, , COUNTS, text, size), SIZED(char))
WITH_LIST(vsnprintf_s, _vsnprintf_s_l(text, size, most, format, locale, rest), char *text,
          size_t size, size_t most, const char *format)

FAMILIES(wchar_t, w)
FAMILY(, swprintf, TO(w, , PRINT, text, size), SIZED(wchar_t))
FAMILY(_, swprintf_c, TO(w, , PRINT, text, size), SIZED(wchar_t))
PLAIN(_, swprintf, TO(w, , FILLS, text, UNLIMITED), wchar_t *text, const wchar_t *format)
LOCALIZED(__, swprintf, TO(w, , FILLS, text, UNLIMITED), wchar_t *text, const wchar_t *format)

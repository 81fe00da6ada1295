// Printing to streams.
#include "families.h"

// `w` is that letter or nothing, and `kind` is `_s`, `_p` or nothing.
#define FAMILIES(T, w, start, kind)                                                                \
  FAMILY(start, w##printf##kind,                                                                   \
         __stdio_common_vf##w##printf##kind(PRINT, stdout, format, locale, rest), const T *format) \
  FAMILY(start, f##w##printf##kind,                                                                \
         __stdio_common_vf##w##printf##kind(PRINT, file, format, locale, rest), FILE *file,        \
         const T *format)

FAMILIES(char, , , )
FAMILIES(char, , , _s)
FAMILIES(char, , _, _p)
FAMILIES(wchar_t, w, , )
FAMILIES(wchar_t, w, , _s)
FAMILIES(wchar_t, w, _, _p)

// Printing to the console and scanning it.
#include "families.h"

#include <conio.h>

#define ON_CONSOLE(function, options) __conio_common_vc##function(options, format, locale, rest)
#define FAMILIES(T, w)                                                                             \
  FAMILY(_, c##w##printf, ON_CONSOLE(w##printf, PRINT), const T *format)                           \
  FAMILY(_, c##w##printf_s, ON_CONSOLE(w##printf_s, PRINT), const T *format)                       \
  FAMILY(_, c##w##printf_p, ON_CONSOLE(w##printf_p, PRINT), const T *format)                       \
  FAMILY(_, c##w##scanf, ON_CONSOLE(w##scanf, SCAN), const T *format)                              \
  FAMILY(_, c##w##scanf_s, ON_CONSOLE(w##scanf, SCAN_SIZED), const T *format)

FAMILIES(char, )
FAMILIES(wchar_t, w)
WITH_DOTS(cprintf, ON_CONSOLE(printf, PRINT), const char *format)
WITH_DOTS(cscanf, ON_CONSOLE(scanf, SCAN), const char *format)

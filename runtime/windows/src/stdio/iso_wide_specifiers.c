// _CRT_STDIO_ISO_WIDE_SPECIFIERS brings this into a module: %s is then narrow in a wide format too.
#include "../runtime.h"

#include <stdio.h>

int __tenon_iso_wide_specifiers(void) {
  _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS &= ~_CRT_INTERNAL_PRINTF_LEGACY_WIDE_SPECIFIERS;
  _CRT_INTERNAL_LOCAL_SCANF_OPTIONS &= ~_CRT_INTERNAL_SCANF_LEGACY_WIDE_SPECIFIERS;
  return 0;
}

AT_START_UP(__tenon_iso_wide_specifiers);

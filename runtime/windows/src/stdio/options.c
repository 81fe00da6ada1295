// The options of this module's printf and scanf.
//
// Each object that MSVC builds has mergeable functions of these names, whose options start at zero.
// They replace ours, so start-up sets the options through whichever the linker has kept.
#include "../runtime.h"

#include <stdio.h>

#define PRINT_DEFAULTS                                                                             \
  (_CRT_INTERNAL_PRINTF_LEGACY_WIDE_SPECIFIERS | _CRT_INTERNAL_PRINTF_STANDARD_ROUNDING)
#define SCAN_DEFAULTS _CRT_INTERNAL_SCANF_LEGACY_WIDE_SPECIFIERS

__attribute__((weak)) unsigned long long *__local_stdio_printf_options(void) {
  static unsigned long long options = PRINT_DEFAULTS;
  return &options;
}

__attribute__((weak)) unsigned long long *__local_stdio_scanf_options(void) {
  static unsigned long long options = SCAN_DEFAULTS;
  return &options;
}

void __tenon_set_stdio_options(void) {
  _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS |= PRINT_DEFAULTS;
  _CRT_INTERNAL_LOCAL_SCANF_OPTIONS |= SCAN_DEFAULTS;
}

// Linking legacy_stdio_float_rounding.obj makes printf round a tie away from zero.
#include "../runtime.h"

#include <stdio.h>

static int apply(void) {
  _CRT_INTERNAL_LOCAL_PRINTF_OPTIONS &= ~_CRT_INTERNAL_PRINTF_STANDARD_ROUNDING;
  return 0;
}

AT_START_UP(apply);

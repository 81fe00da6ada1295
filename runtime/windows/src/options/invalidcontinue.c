// Linking invalidcontinue.obj makes a function that is given an invalid argument fail, and not end
// the program.
#include "../runtime.h"

#include <stdlib.h>

static void ignore(const wchar_t *expression, const wchar_t *function, const wchar_t *file,
                   unsigned line, uintptr_t reserved) {
  (void)expression, (void)function, (void)file, (void)line, (void)reserved;
}

static int apply(void) {
  _set_invalid_parameter_handler(ignore);
  return 0;
}

AT_START_UP(apply);

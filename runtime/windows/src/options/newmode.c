// Linking newmode.obj makes malloc call the new handler when it fails.
#include "../runtime.h"

#include <new.h>

static int apply(void) {
  _set_new_mode(1);
  return 0;
}

AT_START_UP(apply);

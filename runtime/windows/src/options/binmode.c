// Linking binmode.obj opens files as binary unless told otherwise.
#include "../runtime.h"

#include <fcntl.h>

static int apply(void) {
  _set_fmode(_O_BINARY);
  return 0;
}

AT_START_UP(apply);

// An exception passes a frame of MSVC's only if its stack cookie is whole.
// REQUIRES: conda-forge
// RUN: %check-windows -O0 %s %S/Inputs/cookie_frames.s
// RUN: for frame in 0 1 2 3 4 5; do \
// RUN:   not --status 9 %run %t.windows-O0.tenon.exe -- $frame || exit; done
#include "check.h"

#include <stdint.h>

using Frame = unsigned(void (*)(uintptr_t *cookie));
extern "C" {
Frame plainFrame, framePointer, realignedFrame, withExcept, withDestructor, withCompactTables;
int unwound;
}

bool overruns;

void thrower(uintptr_t *cookie) {
  *cookie += overruns;
  throw 7;
}

int main(int argc, char **argv) {
  Frame *const frames[] = {plainFrame, framePointer,   realignedFrame,
                           withExcept, withDestructor, withCompactTables};
  for (int index = 0; index < 6; ++index) {
    overruns = argc > 1 && atoi(argv[1]) == index;
    try {
      CHECK(frames[index](thrower) == 0xE06D7363);
    } catch (int) {
      CHECK(frames[index] != withExcept);
    }
  }
  CHECK(unwound == 2);
}

// A static local whose initialiser is left by a jump is initialised on the next pass.
// RUN: %check %s
// RUN: %check %s -fno-threadsafe-statics -O0
#include "check.h"

static int leftEarly(int seed) {
  static int value = ({
    if (seed == 0)
      return -1;
    seed;
  });
  return value;
}

int main() {
  CHECK(leftEarly(0) == -1 && leftEarly(5) == 5 && leftEarly(0) == 5);
}

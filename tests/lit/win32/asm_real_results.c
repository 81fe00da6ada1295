// A function that ends without a `return` gives what an __asm block has left on the x87 stack.
// RUN: %check-win32 %s -w
// RUN: %check-win32 -x c++ %s -w
#include "check.h"

// clang-format off
static double root(double value) {
  __asm fld value __asm fsqrt
}

static float negated(float value, int isZero) {
  if (isZero)
    return 0;
  __asm fld value __asm fchs
}

static double stored(double value) {
  __asm fld value __asm fabs __asm fstp value
  return value;
}
// clang-format on

int main(void) {
  // More turns than the x87 stack has registers.
  for (int turn = 1; turn < 20; ++turn)
    CHECK(root(turn * turn) == turn && negated(turn, 0) == -turn && negated(turn, 1) == 0 &&
          stored(-turn) == turn);
}

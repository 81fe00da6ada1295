// With -fno-strict-float-cast-overflow a real becomes the nearest value of an integer of any width.
// RUN: %check %s -std=c23 -fno-strict-float-cast-overflow
// RUN: not %cc -std=c23 -frounding-math -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

#define CHECK_WIDTH(bits)                                                                          \
  {                                                                                                \
    typedef _BitInt(bits) Signed;                                                                  \
    typedef unsigned _BitInt(bits) Unsigned;                                                       \
    const Signed largest = (Unsigned) - 1 >> 1;                                                    \
    CHECK((Signed)huge == largest && (Signed) - huge == -largest - 1 && (Signed)nan == 0);         \
    CHECK((Unsigned)huge == (Unsigned) - 1 && (Unsigned) - huge == 0 && (Unsigned)nan == 0);       \
    CHECK((Signed) - small == -2 && (Unsigned)small == 2 && (Signed)infinite == largest);          \
  }

int main(void) {
  volatile double huge = 1e300, small = 2.5, nan = __builtin_nan("");
  volatile float infinite = __builtin_inff();
  CHECK_WIDTH(40)
  CHECK_WIDTH(100)
#if __BITINT_MAXWIDTH__ >= 200
  // CHECK: [[#@LINE+1]]:{{.*}}error: {{.*}} under a strict floating-point environment
  CHECK_WIDTH(200)
#endif
}

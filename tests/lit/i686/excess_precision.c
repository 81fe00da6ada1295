// In ISO C an expression has the x87's precision, and an assignment or a cast takes that away.
// RUN: %check-i686 %s -std=c11
// RUN: %check-i686 %s -fexcess-precision=standard
// RUN: %check-i686 %s -ffloat-store -Werror
#include "check.h"

#include <float.h>

static volatile double one = 1, tiny = 0x1p-60, huge = DBL_MAX;
static volatile float third = 1.0F / 3;
static volatile int odd = (1 << 24) + 1;

int main(void) {
  CHECK(FLT_EVAL_METHOD == 2);
  CHECK(one + tiny - one == tiny && huge * 2 / 2 == huge);
  double sum = one + tiny;
  CHECK(sum - one == 0 && (double)(one + tiny) - one == 0);
  sum += tiny;
  CHECK(sum - one == 0);
  const float product = third * 3;
  CHECK(product - 1 == 0 && third * 3 - 1 != 0);
  CHECK((float)odd - 0x1p24F == 0);
  const _Complex double wide = one + tiny;
  CHECK(__real__(wide * 2 + one) == 3);
}

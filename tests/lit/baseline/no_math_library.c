// What links without the mathematics library under LLVM's back end does under the baseline one.
//
// RUN: for flag in -fno-baseline-backend -Rpass=baseline; do \
// RUN:   %cc -fno-math-errno -msse4.1 $flag %s -o %t 2> %t.remarks && %t || exit; done
// RUN: grep 'remark: the baseline back end compiled' %t.remarks
#include "check.h"

#include <math.h>

int main(void) {
  volatile double x = 2.5;
  volatile long double wide = -3.5L;
  CHECK(lrint(x) == 2 && llrintf(x) == 2 && lrintl(wide) == -4 && llrintl(wide) == -4);
  CHECK(sqrt(x * x) == 2.5 && sqrtl(wide * wide) == 3.5L);
  CHECK(fabsl(wide) == 3.5L && copysign(x, -x) == -2.5 && copysignl(x, wide) == -2.5L);
  CHECK(fmin(x, 1) == 1 && fmaxf(x, NAN) == 2.5F);
  CHECK(floor(x) == 2 && ceilf(x) == 3 && trunc(-x) == -2 && rint(x) == 2 && nearbyint(x) == 2);
}

// An automatic object's initialiser is evaluated at run time, in the rounding mode of that time.
// RUN: %check %s -lm -fexcess-precision=standard
#include "check.h"

#include <fenv.h>
#pragma STDC FENV_ACCESS ON

int main(void) {
  CHECK(fesetround(FE_UPWARD) == 0);
  static const double translated[] = {1.0 / 3};
  const double few[2] = {1.0 / 3};
  const double many[] = {1.0 / 3, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  const struct {
    double third;
  } record = {1.0 / 3};
  CHECK(translated[0] == 0x1.5555555555555p-2);
  CHECK(few[0] == 0x1.5555555555556p-2 && many[0] == few[0] && record.third == few[0]);
}

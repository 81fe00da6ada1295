// Without instructions for _Float16, an expression is rounded only at a cast or an assignment.
// RUN: %check-linux %s
#include "check.h"

int main(void) {
  volatile _Float16 large = 2048, one = 1;
  const _Float16 kept = +(large + one) + one, negated = -(large + one) - one;
  const _Float16 rounded = (_Float16)(large + one) + one;
  CHECK(kept == 2050 && negated == -2050 && rounded == 2048);
}

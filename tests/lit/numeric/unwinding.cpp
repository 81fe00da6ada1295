// Shadows survive a throw, and instrumented code runs in handlers and destructors.
// RUN: %verdicts %s
// RUN: %verdicts %s --target=windows
#include <stdio.h>

volatile double big = 1e8, small = 1e-8;

struct Guard {
  double kept;
  ~Guard() { printf("%.17g\n", kept - big); } /* CAUSE */
};

__attribute__((noinline)) double fail(double value) {
  if (value > 0)
    throw value;
  return value;
}

int main() {
  try {
    Guard guard{big + small};
    printf("%g\n", fail(big + small));
  } catch (const double &thrown) {
    if (thrown - big > 1.2e-8) /* CAUSE */
      puts("larger");
  }
}

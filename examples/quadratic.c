// The small root of x^2 + 1e8 x + 1 is -1e-8. Build with -fsanitize=numerical to see where the
// school formula loses it.
#include <math.h>
#include <stdio.h>

static double smallRoot(double b, double c) {
  double root = sqrt(b * b - 4 * c);
  return (root - b) / 2;
}

int main(void) {
  printf("%.17g\n", smallRoot(1e8, 1));
}

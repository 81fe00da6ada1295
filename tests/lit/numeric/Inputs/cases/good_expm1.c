/* expm1 and log1p keep full relative accuracy for tiny arguments. */
#include <math.h>
#include <stdio.h>
volatile double in_x = 1e-15;
int main(void) {
  double x = in_x;
  printf("%.17g\n", expm1(x) / log1p(x));
}

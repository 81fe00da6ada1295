/* (exp(x) - 1) / x is 1 for tiny x; the subtraction exposes exp's rounding. */
#include <math.h>
#include <stdio.h>
volatile double in_x = 1e-15;
int main(void) {
  double x = in_x;
  double e = exp(x);
  double top = e - 1; /* CAUSE */
  double slope = top / x;
  printf("%.17g\n", slope);
}

/* Newton's method for a square root corrects its own errors. The last step is
   pure rounding noise, and the root is right to an ulp. */
#include <math.h>
#include <stdio.h>
volatile double in_a = 2;
int main(void) {
  double a = in_a, x = a, step;
  do {
    step = (x * x - a) / (2 * x);
    x -= step;
  } while (fabs(step) > 1e-14 * x);
  printf("%.17g\n", x);
}

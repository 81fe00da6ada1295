/* Cancellation in quantities that are small only because of their units.
   The true result is 1.3e-28. */
#include <stdio.h>
volatile double in_large = 1e-12, in_small = 1.3e-28;
int main(void) {
  double large = in_large, sum = large + in_small;
  double rest = sum - large; /* CAUSE */
  printf("%.17g\n", rest);
}

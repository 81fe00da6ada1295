/* The small root as c over the large one: nothing cancels. */
#include <math.h>
#include <stdio.h>
volatile double in_b = 1e8, in_c = 1;
int main(void) {
  double b = in_b, c = in_c;
  double large = -(b + copysign(sqrt(b * b - 4 * c), b)) / 2;
  printf("%.17g\n", c / large);
}

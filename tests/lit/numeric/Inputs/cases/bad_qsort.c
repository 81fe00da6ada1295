/* Rounded sums are sorted before the large part is removed from the least.
   The true result is 1e-8. */
#include <stdio.h>
#include <stdlib.h>
volatile double in_big = 1e8, in_small = 1e-8;
static int order(const void *p, const void *q) {
  double a = *(const double *)p, b = *(const double *)q;
  return (a > b) - (a < b);
}
int main(void) {
  double v[8];
  for (int i = 0; i < 8; i++)
    v[i] = in_big + (in_small + (7 - i));
  qsort(v, 8, sizeof *v, order);
  double rest = v[0] - in_big; /* CAUSE */
  printf("%.17g\n", rest);
}

/* Sorting well-separated quotients changes none of them. */
#include <stdio.h>
#include <stdlib.h>
volatile double in_x = 1;
static int order(const void *p, const void *q) {
  double a = *(const double *)p, b = *(const double *)q;
  return (a > b) - (a < b);
}
int main(void) {
  double v[8];
  for (int i = 0; i < 8; i++)
    v[i] = in_x / (3 + i);
  qsort(v, 8, sizeof *v, order);
  printf("%.17g\n", v[0] + 2 * v[1]);
}

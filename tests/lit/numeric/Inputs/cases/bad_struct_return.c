/* The ends of a narrow interval are returned together; their difference is
   mostly rounding error. The true width is 2e-8. */
#include <stdio.h>
volatile double in_big = 1e8, in_small = 1e-8;
typedef struct {
  double low, high;
} interval;
__attribute__((noinline)) interval around(double centre, double radius) {
  interval r = {centre - radius, centre + radius};
  return r;
}
int main(void) {
  interval r = around(in_big, in_small);
  double width = r.high - r.low; /* CAUSE */
  printf("%.17g\n", width);
}

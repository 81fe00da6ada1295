/* sqrt(x + 1) - sqrt(x) cancels in a small helper; the damage is only seen
   after sound arithmetic elsewhere. The true result is 0.5. */
#include <math.h>
#include <stdio.h>
volatile double in_x = 1e15;
static double gap(double x) {
  double upper = sqrt(x + 1), lower = sqrt(x);
  return upper - lower; /* CAUSE */
}
static double scaled(double value, double x) {
  double factor = sqrt(x);
  return value * factor;
}
int main(void) {
  double x = in_x;
  double result = scaled(gap(x), x);
  printf("%.17g\n", result);
}

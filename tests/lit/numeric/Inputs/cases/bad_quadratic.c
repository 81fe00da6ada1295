/* The small root of x^2 + 1e8 x + 1 is -1e-8; the school formula cancels. */
#include <math.h>
#include <stdio.h>
volatile double in_b = 1e8, in_c = 1;
int main(void) {
  double b = in_b, c = in_c;
  double root = sqrt(b * b - 4 * c);
  double top = root - b; /* CAUSE */
  double x = top / 2;
  printf("%.17g\n", x);
}

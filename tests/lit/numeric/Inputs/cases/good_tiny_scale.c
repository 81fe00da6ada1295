/* A hypotenuse scaled by its longer side, near both ends of the exponent range. */
#include <math.h>
#include <stdio.h>
volatile double in_sides[2][2] = {{3e-305, 7e-305}, {3e305, 7e305}};
int main(void) {
  double product = 1;
  for (int i = 0; i < 2; i++) {
    double ratio = in_sides[i][0] / in_sides[i][1];
    product *= in_sides[i][1] * sqrt(1 + ratio * ratio);
  }
  printf("%.17g\n", product);
}

/* Rump's expression is -0.827...; two terms near 7.9e36 cancel to -2. */
#include <stdio.h>
volatile double in_a = 77617, in_b = 33096;
int main(void) {
  double a = in_a, b = in_b;
  double a2 = a * a, b2 = b * b, b4 = b2 * b2, b6 = b4 * b2, b8 = b4 * b4;
  double first = 333.75 * b6 + a2 * (11 * a2 * b2 - b6 - 121 * b4 - 2);
  double second = 5.5 * b8;
  double both = first + second; /* CAUSE */
  double result = both + a / (2 * b);
  printf("%.17g\n", result);
}

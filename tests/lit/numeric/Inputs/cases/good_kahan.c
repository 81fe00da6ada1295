/* Compensated summation. The correction is zero in exact arithmetic, so its own
   relative error means nothing; the sum is right to an ulp. */
#include <stdio.h>
volatile float in_term = 0.1f;
volatile int in_count = 1000;
int main(void) {
  float sum = 0, correction = 0;
  for (int i = 0; i < in_count; i++) {
    float y = in_term - correction;
    float t = sum + y;
    correction = (t - sum) - y;
    sum = t;
  }
  printf("%.9g\n", sum);
}

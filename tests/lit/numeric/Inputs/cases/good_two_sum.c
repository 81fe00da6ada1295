/* Knuth's two-sum recovers each rounding error exactly; adding the errors back
   gives 1e-8 in full although the running sum lost it. */
#include <stdio.h>
volatile double in_terms[3] = {1e8, 1e-8, -1e8};
int main(void) {
  double sum = 0, lost = 0;
  for (int i = 0; i < 3; i++) {
    double x = in_terms[i], t = sum + x, part = t - sum;
    lost += (sum - (t - part)) + (x - part);
    sum = t;
  }
  printf("%.17g\n", sum + lost);
}

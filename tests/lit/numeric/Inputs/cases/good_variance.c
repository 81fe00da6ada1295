/* Two-pass variance: deviations from the mean are squared, and all terms are positive. */
#include <stdio.h>
volatile double in_base = 1e8, in_step = 0.125;
int main(void) {
  enum { N = 100 };
  double x[N], sum = 0, squares = 0;
  for (int i = 0; i < N; i++) {
    x[i] = in_base + (i % 10) * in_step;
    sum += x[i];
  }
  double mean = sum / N;
  for (int i = 0; i < N; i++)
    squares += (x[i] - mean) * (x[i] - mean);
  printf("%.17g\n", squares / (N - 1));
}

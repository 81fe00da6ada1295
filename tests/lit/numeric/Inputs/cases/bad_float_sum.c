/* A million equal terms: every addition rounds the same way, and none cancels. */
#include <stdio.h>
volatile float in_term = 0.1f;
volatile int in_count = 1000000;
int main(void) {
  float term = in_term, sum = 0;
  int count = in_count;
  for (int i = 0; i < count; i++)
    sum += term; /* CAUSE */
  float mean = sum / (float)count;
  printf("%.9g\n", mean);
}

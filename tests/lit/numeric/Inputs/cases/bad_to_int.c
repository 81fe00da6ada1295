/* Ten copies of the double nearest 0.1 exceed 1, yet their rounded sum is just
   below it. The relative error is 2e-16, and the integer part is wrong. */
#include <stdio.h>
volatile double in_step = 0.1;
int main(void) {
  double step = in_step, total = 0;
  for (int i = 0; i < 10; i++)
    total += step; /* CAUSE */
  int whole = (int)total;
  printf("%d\n", whole);
}

/* Muller's recurrence tends to 6, but any rounding sends it to 100.
   The true value after 20 steps is 6.0298. */
#include <stdio.h>
volatile double in_u0 = 2, in_u1 = -4;
volatile int in_steps = 20;
int main(void) {
  double older = in_u0, old = in_u1;
  for (int i = 0; i < in_steps; i++) {
    double next = 111 - 1130 / old + 3000 / (old * older); /* CAUSE */
    older = old;
    old = next;
  }
  printf("%.17g\n", old);
}

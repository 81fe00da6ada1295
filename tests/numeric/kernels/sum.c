/* Long reduction of positive terms, in blocks so that the error stays small. */
#include "common.h"
enum { BLOCK = 1024, BLOCKS = 256, N = BLOCK * BLOCKS };
NOINLINE static real total(const real *x) {
  real outer = 0;
  for (int b = 0; b < BLOCKS; b++) {
    real inner = 0;
    for (int i = 0; i < BLOCK; i++)
      inner += x[b * BLOCK + i];
    outer += inner;
  }
  return outer;
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, 1000);
  real *x = new_array(N);
  for (int i = 0; i < N; i++)
    x[i] = uniform();
  double check = 0;
  for (int r = 0; r < reps; r++) {
    x[r % N] = uniform();
    check += total(x);
  }
  printf("%.9g\n", check);
  free(x);
}

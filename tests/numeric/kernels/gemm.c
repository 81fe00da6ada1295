/* C = A B for positive square matrices, in i-k-j order. */
#include "common.h"
enum { N = 200 };
NOINLINE static void multiply(const real *restrict a, const real *restrict b, real *restrict c) {
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++)
      c[i * N + j] = 0;
    for (int k = 0; k < N; k++) {
      real aik = a[i * N + k];
      for (int j = 0; j < N; j++)
        c[i * N + j] += aik * b[k * N + j];
    }
  }
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, sizeof(real) == 4 ? 240 : 120);
  real *a = new_array(N * N), *b = new_array(N * N), *c = new_array(N * N);
  for (int i = 0; i < N * N; i++)
    a[i] = uniform(), b[i] = uniform();
  double check = 0;
  for (int r = 0; r < reps; r++) {
    a[r % (N * N)] = uniform();
    multiply(a, b, c);
    for (int i = 0; i < N; i++)
      check += c[i * N + i];
  }
  printf("%.9g\n", check);
  free(a), free(b), free(c);
}

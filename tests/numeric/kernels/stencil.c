/* Jacobi sweeps for Laplace's equation: each cell becomes its neighbours' mean. */
#include "common.h"
enum { N = 500 };
NOINLINE static void sweep(const real *restrict u, real *restrict v) {
  for (int i = 1; i < N - 1; i++)
    for (int j = 1; j < N - 1; j++) {
      int p = i * N + j;
      v[p] = R(0.25) * (u[p - N] + u[p + N] + u[p - 1] + u[p + 1]);
    }
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, sizeof(real) == 4 ? 3000 : 1500);
  real *u = new_array(N * N), *v = new_array(N * N);
  for (int i = 0; i < N * N; i++)
    u[i] = v[i] = 1 + uniform();
  for (int r = 0; r < reps; r++) {
    sweep(u, v);
    real *t = u;
    u = v, v = t;
  }
  double check = 0;
  for (int i = 0; i < N * N; i++)
    check += u[i];
  printf("%.9g\n", check);
  free(u), free(v);
}

/* Radix-2 FFT of random data. It is stable in norm, although single outputs
   that happen to fall near zero have a large relative error. */
#include "common.h"
enum { BITS = 12, N = 1 << BITS };
NOINLINE static void transform(real *restrict re, real *restrict im, const real *wr,
                               const real *wi) {
  for (int half = 1; half < N; half *= 2)
    for (int base = 0; base < N; base += 2 * half)
      for (int k = 0; k < half; k++) {
        int p = base + k, q = p + half;
        real tr = wr[half + k] * re[q] - wi[half + k] * im[q];
        real ti = wr[half + k] * im[q] + wi[half + k] * re[q];
        re[q] = re[p] - tr, im[q] = im[p] - ti;
        re[p] += tr, im[p] += ti;
      }
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, 8000);
  static int reversed[N];
  real *x = new_array(N), *y = new_array(N), *re = new_array(N), *im = new_array(N);
  real *wr = new_array(N), *wi = new_array(N);
  for (int i = 0; i < N; i++) {
    x[i] = uniform() - R(0.5), y[i] = uniform() - R(0.5);
    reversed[i] = reversed[i / 2] / 2 | (i & 1) << (BITS - 1);
  }
  for (int half = 1; half < N; half *= 2)
    for (int k = 0; k < half; k++) {
      double angle = -3.141592653589793 * k / half;
      wr[half + k] = (real)cos(angle), wi[half + k] = (real)sin(angle);
    }
  double check = 0;
  for (int r = 0; r < reps; r++) {
    for (int i = 0; i < N; i++)
      re[i] = x[reversed[i]], im[i] = y[reversed[i]];
    transform(re, im, wr, wi);
    int k = r % N;
    check += re[k] * re[k] + im[k] * im[k];
  }
  printf("%.9g\n", check);
  free(x), free(y), free(re), free(im), free(wr), free(wi);
}

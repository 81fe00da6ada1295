// Shadows follow values through the masks, blends and permutations of SIMD code.
// RUN: %cc -fsanitize=numerical -march=x86-64-v3 %s -lm -o %t
// RUN: %if x86-64-v3 %{ %verdicts %s --flag=-march=x86-64-v3 %}
#include <immintrin.h>
#include <stdio.h>

volatile double big = 1e8, small = 1e-8;

// Only the second lane is inexact.
static __m256d lanes(void) {
  return _mm256_set_pd(4, 3, big + small, 1);
}
static __m256d all(double value) {
  return _mm256_set1_pd(value);
}
static void show(double value) {
  printf("%.17g\n", value);
}

static void masks(void) {
  const __m256d negated = _mm256_xor_pd(lanes(), all(-0.0));
  show(negated[1] + big);                              /* CAUSE */
  show(_mm256_andnot_pd(all(-0.0), negated)[1] - big); /* CAUSE */
  const __m256d isLarge = _mm256_cmp_pd(lanes(), all(5), _CMP_GT_OQ);
  const __m256d either =
      _mm256_or_pd(_mm256_and_pd(isLarge, lanes()), _mm256_andnot_pd(isLarge, all(7)));
  show(either[1] - big);                                     /* CAUSE */
  show(_mm256_blendv_pd(all(7), lanes(), isLarge)[1] - big); /* CAUSE */
  // What a mask leaves out takes its error with it.
  const __m256d noise = _mm256_sub_pd(lanes(), all(big));
  show(_mm256_andnot_pd(isLarge, noise)[1]);
  show(_mm256_blendv_pd(noise, all(7), isLarge)[1]);
}

static void memory(void) {
  double values[4] = {big + small};
  const __m256i second = _mm256_set_epi64x(0, 0, -1, 0);
  _mm256_maskstore_pd(values, second, lanes());
  show(values[0] - big);                             /* CAUSE */
  show(_mm256_maskload_pd(values, second)[1] - big); /* CAUSE */
}

static void acrossLanes(void) {
  show(_mm256_permutevar_pd(lanes(), _mm256_set1_epi64x(2))[0] - big); /* CAUSE */
  show(_mm256_hadd_pd(all(0), lanes())[1] - 1 - big);                  /* CAUSE */
  show(_mm256_addsub_pd(all(big + small), all(big))[0]);               /* CAUSE */
  show(_mm256_addsub_pd(all(big + small), all(big))[1]);
  show(_mm256_fmaddsub_pd(lanes(), all(1), all(-big))[1]);             /* CAUSE */
  show(_mm_max_sd(_mm_set1_pd(big + small), _mm_set1_pd(1))[1] - big); /* CAUSE */
  show(_mm256_floor_pd(all(big - small / 10))[0] - big);               /* CAUSE */
}

// A vector of an extended type has no shadow.
static void extended(void) {
  typedef long double Pair __attribute__((vector_size(32)));
  const Pair pair = {big, small};
  show(__builtin_reduce_max(pair));
  show(__builtin_reduce_min(pair));
}

int main(void) {
  extended();
  masks();
  memory();
  acrossLanes();
}

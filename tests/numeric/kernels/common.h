/* Shared by the kernels: the working type, its libm functions and a data source. */
#ifndef KERNEL_COMMON_H
#define KERNEL_COMMON_H
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef REAL
#define REAL double
#endif
typedef REAL real;
#define R(x) ((real)(x))
#define SQRT(x) _Generic((real)0, float: sqrtf, default: sqrt)(x)
#define EXP(x) _Generic((real)0, float: expf, default: exp)(x)
#define LOG(x) _Generic((real)0, float: logf, default: log)(x)
#define FABS(x) _Generic((real)0, float: fabsf, default: fabs)(x)
#define NOINLINE __attribute__((noinline))

/* Uniform on [0,1), with a full significand so that sums really round. */
static inline real uniform(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (real)((double)(int64_t)(state >> 11) * 0x1p-53);
}
static inline real *new_array(size_t n) {
  real *p = calloc(n, sizeof *p);
  if (!p)
    abort();
  return p;
}
/* The first argument, if any, replaces the default number of repetitions. */
static inline int repetitions(int argc, char **argv, int fallback) {
  return argc > 1 ? atoi(argv[1]) : fallback;
}
#endif

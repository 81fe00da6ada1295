// Shadows follow values through each way of passing them, and through vectors, complex numbers and
// the maths library. Each marked line exposes an error that arrived by one such way.
// RUN: %verdicts %s
// RUN: %verdicts %s --level=O2 %if x86-64-v3 %{ --flag=-march=x86-64-v3 %}
// RUN: %verdicts %s --level=O2 --target=windows
// RUN: %verdicts %s --level=O2 --target=aarch64
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <emmintrin.h>
#define GREATER _mm_max_pd
#else
#define GREATER __builtin_elementwise_maxnum
#endif

#define NOINLINE __attribute__((noinline))
volatile double big = 1e8, small = 1e-8, ten = 10;

// Right to half an ulp, but taking `big` away leaves little but the rounding.
static double rounded(void) {
  return big + small;
}
static void show(double value) {
  printf("%.17g\n", value);
}

typedef struct {
  double values[4];
} Large;
typedef struct {
  float first, second;
} Pair;
typedef struct {
  long long tag;
  double value;
} Tagged;
typedef struct {
  int tag;
  float first, second;
} Triple;

NOINLINE double last(int count, ...) {
  va_list list;
  va_start(list, count);
  double value = 0;
  while (count--)
    value = va_arg(list, double);
  va_end(list);
  return value;
}

NOINLINE double fromLarge(Large large) {
  return large.values[2];
}
NOINLINE Pair swapped(Pair pair) {
  return (Pair){pair.second, pair.first};
}
NOINLINE Tagged retagged(Tagged tagged) {
  return (Tagged){tagged.tag + 1, tagged.value};
}
NOINLINE Triple rotated(Triple triple) {
  return (Triple){triple.tag, triple.second, triple.first};
}
NOINLINE double same(double value) {
  return value;
}
NOINLINE double viaTail(double value) {
  __attribute__((musttail)) return same(value);
}

static void calls(void) {
  show(last(2, 1.0, rounded()) - big);                                          /* CAUSE */
  show(last(10, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, rounded()) - big); /* CAUSE */
  show(fromLarge((Large){{0, 0, rounded()}}) - big);                            /* CAUSE */
  show(swapped((Pair){(float)big + 1, 0}).second - (float)big);                 /* CAUSE */
  show(retagged((Tagged){1, rounded()}).value - big);                           /* CAUSE */
  show(rotated((Triple){1, 0, (float)big + 1}).first - (float)big);             /* CAUSE */
  double (*volatile indirect)(double) = viaTail;
  show(indirect(rounded()) - big); /* CAUSE */
}

static void memory(void) {
  double *values = calloc(8, sizeof *values);
  values[0] = rounded();
  memmove(values + 1, values, (size_t)ten / 2 * sizeof *values);
  values = realloc(values, 1 << 20);
  show(values[1] - big); /* CAUSE */
  free(values);
}

static void arithmetic(void) {
  typedef double Vector __attribute__((vector_size(16)));
  const Vector most = GREATER(((Vector){1, rounded()}), ((Vector){2, 2}));
  show((most - big)[1]); /* CAUSE */
  const _Complex double quotient = __builtin_complex(rounded(), 0.0) / __builtin_complex(ten, 0.0);
  show(__real__ quotient - 1e7);                      /* CAUSE */
  show(fma(rounded(), 2, -2 * big));                  /* CAUSE */
  show(((long double)big * 1e24L + ten / 3) - 1e32L); /* CAUSE */
}

static void library(void) {
  show(cosh(small * ten) - 1);           /* CAUSE */
  show(1 - tanh(ten + 7));               /* CAUSE */
  show(erf(rounded() / big) - erf(1));   /* CAUSE */
  show(sin(big * big * 1e-3 + 1 / ten)); /* CAUSE */
  show(1 - cosf((float)(small * 1e5)));  /* CAUSE */
}

static void notFinite(void) {
  const double huge = exp(big); /* CAUSE */
  show(huge * 2 + 1);
  const double root = sqrt(-ten); /* CAUSE */
  show(fabs(ten * root));
  // An infinity that the program asked for is no finding.
  show(INFINITY + 1 / ten);
}

int main(void) {
  calls();
  memory();
  arithmetic();
  library();
  notFinite();
}

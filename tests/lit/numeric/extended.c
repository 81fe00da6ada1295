// The types wider than double: IEEE quad, which is AArch64's long double, and the x87's. What is
// sound at their precision is no finding, though the runtime works in doubles.
// RUN: %verdicts %s --target=aarch64
// RUN: %verdicts %s --level=O2
// RUN: %verdicts %s --level=O2 --flag=-DFLOAT128
#define _GNU_SOURCE
#include "check.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#if __has_feature(numerical_stability_sanitizer)
#include <tenon/numeric.h>
#endif

#ifdef FLOAT128
typedef __float128 Real;
Real sqrtf128(Real), expf128(Real), logf128(Real), cosf128(Real), floorf128(Real), erff128(Real);
#define CALL(name) name##f128
#define EPSILON 0x1p-112
#else
typedef long double Real;
#define CALL(name) name##l
#define EPSILON LDBL_EPSILON
#endif

volatile Real one = 1, three = 3, epsilon = EPSILON;

static void show(Real value) {
  printf("%.17g\n", (double)value);
}

[[gnu::noinline]] static Real throughMemory(Real value) {
  static volatile Real stored;
  stored = value;
  return stored;
}

static void sound(void) {
  const Real tiny = epsilon * 1e7;
  show((one + tiny / 7) - one);
  show(CALL(exp)(tiny / 7) - one);
  show(one - CALL(cos)(CALL(sqrt)(tiny / 7)));
  show(CALL(log)(one + tiny / 7));
  show(CALL(erf)(one / three + tiny) - CALL(erf)(one / three));
  show(CALL(floor)(three - tiny / 7) - 2);
  printf("%d %d\n", one + tiny / 7 > one, (int)(three - tiny / 7));
  // Beyond the range of a double.
  printf("%Lg\n", (long double)(one * 1e400L / three));
}

static void unsound(void) {
  const Real nearOne = throughMemory(one + epsilon * 10 / three);
  show(nearOne - one);                           /* CAUSE */
  show(nearOne * nearOne / three - one / three); /* CAUSE */
  show(CALL(sqrt)(nearOne) - one);               /* CAUSE */
  show(CALL(log)(nearOne));                      /* CAUSE */
  show(CALL(exp)(nearOne) - CALL(exp)(one));     /* CAUSE */
  const Real lost = one + epsilon / 4;           /* CAUSE */
  printf("%d\n", lost > one);
  const Real roundedUp = three - epsilon / 4; /* CAUSE */
  printf("%d\n", (int)roundedUp);
  const long double almost = one + (long double)LDBL_EPSILON * 10 / (long double)three;
  show(creall(clogl(__builtin_complex(almost, 0.0L)))); /* CAUSE */
}

// The estimates of errors that are known exactly.
static void estimates(void) {
#ifdef TENON_NUMERIC
  const Real above = one + epsilon * 1024;
  CHECK(fabs(tenon_numeric_error(above * above - (one + epsilon * 2048)) /
                 (EPSILON * EPSILON * 0x1p20) -
             1) < 1e-6);
  const Real lost = one + epsilon / 4;
  CHECK(fabs(tenon_numeric_error(CALL(log)(lost)) / (EPSILON / 4) - 1) < 1e-3);
#endif
}

int main(void) {
  sound();
  unsound();
  estimates();
}

// On seeded random expressions, the shadow's estimate of the error agrees with MPFR's.
// RUN: %cc -fsanitize=numerical -O2 -ffp-contract=off %s -lmpfr -o %t && %t
// RUN: %cc -fsanitize=numerical -O2 %if x86-64-v3 %{ -march=x86-64-v3 %} -DSINGLE %s -lmpfr -o %t.single
// RUN: %t.single
#include "check.h"

#include <float.h>
#include <mpfr.h>
#include <tenon/numeric.h>
#include <tgmath.h>

#ifdef SINGLE
typedef float Real;
#define EPSILON FLT_EPSILON
#else
typedef double Real;
#define EPSILON DBL_EPSILON
#endif

// clang-format off
#define UNARY(X) X(sqrt) X(cbrt) X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(sin) X(cos) \
  X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)
#define BINARY(X) X(add, x + y) X(sub, x - y) X(mul, x * y) X(div, x / y) X(pow, pow(x, y)) \
  X(hypot, hypot(x, y)) X(atan2, atan2(x, y)) X(max, fmax(x, y))
// clang-format on

static unsigned long long seed = 1;
static unsigned below(unsigned limit) {
  seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
  return (seed >> 33) % limit;
}

// The largest error on the way, relative to its value. An estimate is only a few digits of that.
static double roughest;
static int isTame;

static double trueError(mpfr_t exact, double value) {
  MPFR_DECL_INIT(difference, 400);
  mpfr_sub_d(difference, exact, tenon_numeric_reset(value), MPFR_RNDN);
  return mpfr_get_d(difference, MPFR_RNDN);
}

static Real evaluate(int depth, mpfr_t exact) {
  if (depth == 0) {
    const Real leaf = tenon_numeric_reset((Real)(below(1 << 30) / 0x1p28 - 1));
    mpfr_set_d(exact, leaf, MPFR_RNDN);
    return leaf;
  }
  MPFR_DECL_INIT(other, 400);
  const Real x = evaluate(depth - 1, exact), y = evaluate(below(depth), other);
  // Half of the operations are the four of arithmetic.
  int choice = below(2) ? below(4) : below(29);
  Real result = 0;
#define TRY_BINARY(name, expression)                                                               \
  if (choice-- == 0)                                                                               \
    result = expression, mpfr_##name(exact, exact, other, MPFR_RNDN);
#define TRY_UNARY(name)                                                                            \
  if (choice-- == 0)                                                                               \
    result = name(x), mpfr_##name(exact, exact, MPFR_RNDN);
  BINARY(TRY_BINARY)
  UNARY(TRY_UNARY)

  const double size = fabs(tenon_numeric_reset(result));
  if (!(size > 1e-9 && size < 1e4) || !mpfr_number_p(exact)) {
    isTame = 0;
    mpfr_set_d(exact, 1, MPFR_RNDN);
    return 1;
  }
  roughest = fmax(roughest, tenon_numeric_reset(fabs(trueError(exact, result)) / size));
  return result;
}

int main(void) {
  int compared = 0, inexact = 0, close = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    MPFR_DECL_INIT(exact, 400);
    roughest = EPSILON;
    isTame = 1;
    const Real value = evaluate(1 + trial % 5, exact);
    if (!isTame)
      continue;
    const double wanted = trueError(exact, value), estimate = tenon_numeric_error(value);
    const double miss = fabs(estimate - wanted);
    CHECK(miss <= 0.01 * roughest * fabs(tenon_numeric_reset(value)));
    ++compared;
    inexact += wanted != 0;
    close += wanted != 0 && miss <= 0.01 * fabs(wanted);
  }
  printf("%d expressions; of %d errors, %d are estimated within 1%%\n", compared, inexact, close);
  CHECK(compared > 10000 && close > 0.99 * inexact);
}

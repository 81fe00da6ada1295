// Classification, comparison, complex parts and maths, with and without errno.
// RUN: %check-itanium %s -lm
// RUN: %check-itanium %s -lm -O2 -fno-math-errno
// RUN: %check-itanium %s -lm -O2 -fno-math-errno -ffp-model=strict
// RUN: %check-microsoft %s
#include "check.h"

#include <errno.h>

#define CLASSIFY(x) __builtin_fpclassify('n', 'i', 'r', 's', 'z', x)
#define CHECK_CLASSES(type, smallest)                                                              \
  do {                                                                                             \
    volatile type nan = __builtin_nan(""), inf = __builtin_inf(), one = 1, zero = -0.0;            \
    volatile type tiny = smallest;                                                                 \
    CHECK(CLASSIFY(nan) == 'n' && CLASSIFY(inf) == 'i' && CLASSIFY(one) == 'r');                   \
    CHECK(CLASSIFY(tiny) == 's' && CLASSIFY(zero) == 'z');                                         \
    CHECK(__builtin_isnan(nan) && !__builtin_isnan(inf) && !__builtin_issignaling(nan));           \
    CHECK(__builtin_isinf(-inf) && __builtin_isfinite(tiny) && !__builtin_isfinite(nan));          \
    CHECK(__builtin_isnormal(one) && __builtin_issubnormal(tiny) && __builtin_iszero(zero));       \
    CHECK(__builtin_isinf_sign(-inf) == -1 && __builtin_isinf_sign(inf) == 1);                     \
    CHECK(__builtin_isinf_sign(-one) == 0 && __builtin_isfpclass(zero, __FPCLASS_NEGZERO));        \
    CHECK(__builtin_signbit(zero) && !__builtin_signbit(one));                                     \
    CHECK(__builtin_isless(zero, one) && !__builtin_isgreaterequal(nan, one));                     \
    CHECK(__builtin_isunordered(one, nan) && !__builtin_islessgreater(one, nan));                  \
  } while (0)

int main(void) {
  CHECK_CLASSES(float, __FLT_DENORM_MIN__);
  CHECK_CLASSES(double, __DBL_DENORM_MIN__);
  CHECK_CLASSES(long double, __LDBL_DENORM_MIN__);

  volatile double x = 2.5, nan = __builtin_nan("");
  volatile int three = 3;
  CHECK(__builtin_fabs(-x) == 2.5 && __builtin_copysignl(1, -x) == -1);
  CHECK(__builtin_floor(x) == 2 && __builtin_ceilf(x) == 3 && __builtin_trunc(-x) == -2);
  CHECK(__builtin_round(x) == 3 && __builtin_rint(x) == 2);
  CHECK(__builtin_lround(-x) == -3 && __builtin_llrint(x) == 2);
  CHECK(__builtin_fmax(x, nan) == x && __builtin_fmin(x, 1) == 1 && __builtin_fma(x, 2, 1) == 6);
  CHECK(__builtin_sqrt(x * x) == x && __builtin_pow(x, 2) == 6.25 && __builtin_fmod(x, 2) == 0.5);
  CHECK(__builtin_powi(x, three) == 15.625 && __builtin_ldexp(x, three) == 20);
  int exponent;
  double whole;
  CHECK(__builtin_frexp(x, &exponent) == 0.625 && exponent == 2);
  CHECK(__builtin_modf(x, &whole) == 0.5 && whole == 2);
  CHECK(__builtin_flt_rounds() == 1);

  _Complex double z = __builtin_complex((double)x, (double)nan);
  CHECK(__builtin_creal(z) == x && __builtin_isnan(__builtin_cimag(z)));
  CHECK(__builtin_signbit(__builtin_cimagf(__builtin_conjf(x))));

#if !defined(__NO_MATH_ERRNO__) && !defined(_WIN32)
  errno = 0;
  CHECK(__builtin_isnan(__builtin_sqrt(-x)) && *(volatile int *)&errno == EDOM);
#endif
}

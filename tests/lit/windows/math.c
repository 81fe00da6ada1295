// Every function of <math.h> links and computes, in each precision.
// REQUIRES: conda-forge
// RUN: %check-windows -fno-builtin %s
#include "check.h"

#include <complex.h>
#include <float.h>
#include <math.h>

#define NEAR(actual, expected) (fabs((double)(actual) - (expected)) < 1e-5)
#define CHECK_FAMILY(name, expected, ...)                                                          \
  CHECK(NEAR(name(__VA_ARGS__), expected) && NEAR(name##f(__VA_ARGS__), expected) &&               \
        NEAR(name##l(__VA_ARGS__), expected))

static void checkReals(void) {
  int integer;
  CHECK_FAMILY(acos, 0.7227342, 0.75);
  CHECK_FAMILY(acosh, 1.316958, 2);
  CHECK_FAMILY(asin, 0.8480621, 0.75);
  CHECK_FAMILY(asinh, 0.6931472, 0.75);
  CHECK_FAMILY(atan, 0.6435011, 0.75);
  CHECK_FAMILY(atan2, 0.4636476, 1, 2);
  CHECK_FAMILY(atanh, 0.9729551, 0.75);
  CHECK_FAMILY(cbrt, 0.9085603, 0.75);
  CHECK_FAMILY(ceil, 1, 0.75);
  CHECK_FAMILY(copysign, -2, 2, -1);
  CHECK_FAMILY(cos, 0.7316889, 0.75);
  CHECK_FAMILY(cosh, 1.294683, 0.75);
  CHECK_FAMILY(erf, 0.7111556, 0.75);
  CHECK_FAMILY(erfc, 0.2888444, 0.75);
  CHECK_FAMILY(exp, 2.117, 0.75);
  CHECK_FAMILY(exp2, 1.681793, 0.75);
  CHECK_FAMILY(expm1, 1.117, 0.75);
  CHECK_FAMILY(fabs, 0.75, 0.75);
  CHECK_FAMILY(fdim, 2, 5, 3);
  CHECK_FAMILY(floor, 0, 0.75);
  CHECK_FAMILY(fma, 10, 2, 3, 4);
  CHECK_FAMILY(fmax, 5, 5, 3);
  CHECK_FAMILY(fmin, 3, 5, 3);
  CHECK_FAMILY(fmod, 2, 5, 3);
  CHECK_FAMILY(frexp, 0.75, 12, &integer);
  CHECK_FAMILY(hypot, 5, 3, 4);
  CHECK_FAMILY(ilogb, 3, 9);
  CHECK_FAMILY(ldexp, 12, 3, 2);
  CHECK_FAMILY(lgamma, 0.203281, 0.75);
  CHECK_FAMILY(llrint, 3, 2.75);
  CHECK_FAMILY(llround, 3, 2.75);
  CHECK_FAMILY(log, -0.2876821, 0.75);
  CHECK_FAMILY(log10, -0.1249387, 0.75);
  CHECK_FAMILY(log1p, 0.5596158, 0.75);
  CHECK_FAMILY(log2, -0.4150375, 0.75);
  CHECK_FAMILY(logb, 3, 9);
  CHECK_FAMILY(lrint, 3, 2.75);
  CHECK_FAMILY(lround, 3, 2.75);
  CHECK_FAMILY(nearbyint, 3, 2.75);
  CHECK_FAMILY(nextafter, 1, 1, 2);
  CHECK_FAMILY(nexttoward, 1, 1, 2);
  CHECK_FAMILY(pow, 8, 2, 3);
  CHECK_FAMILY(remainder, -1, 5, 3);
  CHECK_FAMILY(remquo, -1, 5, 3, &integer);
  CHECK_FAMILY(rint, 3, 2.75);
  CHECK_FAMILY(round, 3, 2.75);
  CHECK_FAMILY(scalbln, 12, 3, 2);
  CHECK_FAMILY(scalbn, 12, 3, 2);
  CHECK_FAMILY(sin, 0.6816388, 0.75);
  CHECK_FAMILY(sinh, 0.8223167, 0.75);
  CHECK_FAMILY(sqrt, 0.8660254, 0.75);
  CHECK_FAMILY(tan, 0.9315965, 0.75);
  CHECK_FAMILY(tanh, 0.635149, 0.75);
  CHECK_FAMILY(tgamma, 24, 5);
  CHECK_FAMILY(trunc, 0, 0.75);
}

int main(void) {
  checkReals();
  float wholeFloat;
  long double wholeLong;
  CHECK(modff(2.5f, &wholeFloat) == 0.5f && modfl(2.5, &wholeLong) == 0.5 && wholeLong == 2);
  CHECK(isnan(nan("")) && isnan(nanf("")) && isnan(nanl("")) && strtold("0x1p4", NULL) == 16);

  CHECK(_dclass(NAN) == FP_NAN && _dclass(INFINITY) == FP_INFINITE && _dclass(0) == FP_ZERO);
  CHECK(_dclass(1) == FP_NORMAL && _dclass(DBL_MIN / 2) == FP_SUBNORMAL);
  CHECK(fpclassify(FLT_MIN / 2) == FP_SUBNORMAL && fpclassify((double)FLT_MIN / 2) == FP_NORMAL);
  CHECK(ilogb(0) == FP_ILOGB0 && ilogb(NAN) == FP_ILOGBNAN);

  volatile double complex z = 3 + 4 * I;
  CHECK_FAMILY(cabs, 5, z);
  CHECK(NEAR(cimag(csqrt(z)), 1) && NEAR(crealf(csqrtf(z)), 2) && NEAR(creall(z * z / z), 3));
}

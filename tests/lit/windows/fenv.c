// <fenv.h> has the values and the layout that the UCRT uses.
// REQUIRES: conda-forge
// RUN: %check-windows %s
#include "check.h"

#include <fenv.h>
#include <math.h>

static volatile double zero = 0, one = 1, half = 0.5, sink;

static void checkRounding(int mode, double fromHalf, double fromMinusHalf) {
  CHECK(fesetround(mode) == 0 && fegetround() == mode);
  double (*volatile round)(double) = rint;
  CHECK(round(half) == fromHalf && round(-half) == fromMinusHalf);
}

int main(void) {
  checkRounding(FE_TONEAREST, 0, 0);
  checkRounding(FE_TOWARDZERO, 0, 0);
  checkRounding(FE_DOWNWARD, 0, -1);
  checkRounding(FE_UPWARD, 1, 0);
  CHECK(fesetenv(FE_DFL_ENV) == 0 && fegetround() == FE_TONEAREST);

  sink = one / zero;
  CHECK(fetestexcept(FE_ALL_EXCEPT) == FE_DIVBYZERO);
  fenv_t saved;
  CHECK(feholdexcept(&saved) == 0 && !fetestexcept(FE_ALL_EXCEPT));
  sink = zero / zero;
  CHECK(feupdateenv(&saved) == 0 && fetestexcept(FE_ALL_EXCEPT) == (FE_DIVBYZERO | FE_INVALID));

  for (int exception = FE_INEXACT; exception <= FE_INVALID; exception *= 2) {
    CHECK(feclearexcept(FE_ALL_EXCEPT) == 0 && feraiseexcept(exception) == 0);
    CHECK((fetestexcept(FE_ALL_EXCEPT) | FE_INEXACT) == (exception | FE_INEXACT));
  }
}

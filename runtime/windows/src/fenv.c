// The parts of <fenv.h> that Microsoft has in the header and the UCRT does not export.
#include <fenv.h>

// Every exception masked, in the UCRT's encoding for both the SSE and the x87 unit.
const fenv_t _Fenv1 = {0x3F00003F, 0};

static void divide(double dividend, double divisor) {
  volatile double operand = dividend;
  volatile double quotient = operand / divisor;
  (void)quotient;
}

// Real operations, so that an unmasked exception traps.
int feraiseexcept(int exceptions) {
  static const volatile struct {
    int exception;
    double dividend, divisor;
  } causes[] = {{FE_INVALID, 0, 0},
                {FE_DIVBYZERO, 1, 0},
                {FE_OVERFLOW, 1e300, 1e-300},
                {FE_UNDERFLOW, 1e-300, 1e300},
                {FE_INEXACT, 1, 3}};
  for (size_t index = 0; index < sizeof causes / sizeof *causes; ++index)
    if (exceptions & causes[index].exception)
      divide(causes[index].dividend, causes[index].divisor);
  return 0;
}

int feupdateenv(const fenv_t *environment) {
  int raised = fetestexcept(FE_ALL_EXCEPT);
  return fesetenv(environment) != 0 || feraiseexcept(raised) != 0;
}

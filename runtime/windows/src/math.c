// The float functions that Microsoft has in <math.h> and the UCRT does not export.
#include <math.h>

__attribute__((weak)) float fabsf(float value) {
  return __builtin_fabsf(value);
}

__attribute__((weak)) float frexpf(float value, int *exponent) {
  return (float)frexp(value, exponent);
}

__attribute__((weak)) float ldexpf(float value, int exponent) {
  return scalbnf(value, exponent);
}

// The float functions that the UCRT exports on x86-64 alone. For x86 Microsoft has them in
// <math.h>.
#include <math.h>

#define UNARY(name)                                                                                \
  __attribute__((weak)) float name##f(float value) {                                               \
    return (float)name(value);                                                                     \
  }
#define BINARY(name)                                                                               \
  __attribute__((weak)) float name##f(float left, float right) {                                   \
    return (float)name(left, right);                                                               \
  }

UNARY(acos)
UNARY(asin)
UNARY(atan)
UNARY(ceil)
UNARY(cos)
UNARY(cosh)
UNARY(exp)
UNARY(floor)
UNARY(log)
UNARY(log10)
UNARY(sin)
UNARY(sinh)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)
BINARY(atan2)
BINARY(fmod)
BINARY(pow)

__attribute__((weak)) float modff(float value, float *whole) {
  double wide;
  float fraction = (float)modf(value, &wide);
  *whole = (float)wide;
  return fraction;
}

// Numbers as sums of two doubles, and elementary functions of them to about 68 bits.
#pragma once

#include <math.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

typedef struct Wide {
  double high;
  double low;
} Wide;

static inline Wide wide(double number) {
  return (Wide){number, 0};
}

static inline Wide exactSum(double left, double right) {
  const double sum = left + right;
  const double part = sum - left;
  return (Wide){sum, (left - (sum - part)) + (right - part)};
}

static inline double upperHalf(double number) {
  return __builtin_bit_cast(double, __builtin_bit_cast(uint64_t, number) & (UINT64_MAX << 27));
}

static inline Wide exactProduct(double left, double right) {
  const double product = left * right;
  const double a = upperHalf(left), b = left - a, c = upperHalf(right), d = right - c;
  return (Wide){product, (((a * c - product) + a * d) + b * c) + b * d};
}

static inline Wide negate(Wide x) {
  return (Wide){-x.high, -x.low};
}

static inline Wide add(Wide x, Wide y) {
  const Wide sum = exactSum(x.high, y.high);
  return exactSum(sum.high, sum.low + (x.low + y.low));
}

static inline Wide subtract(Wide x, Wide y) {
  return add(x, negate(y));
}

static inline Wide multiply(Wide x, Wide y) {
  const Wide product = exactProduct(x.high, y.high);
  return exactSum(product.high, product.low + (x.high * y.low + x.low * y.high));
}

static inline Wide divide(Wide x, Wide y) {
  const double quotient = x.high / y.high;
  return exactSum(quotient, subtract(x, multiply(y, wide(quotient))).high / y.high);
}

static inline Wide scale(Wide x, int exponent) {
  return (Wide){ldexp(x.high, exponent), ldexp(x.low, exponent)};
}

static inline Wide absolute(Wide x) {
  return x.high < 0 ? negate(x) : x;
}

static const Wide wideLog2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide wideLog10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

Wide wideSqrt(Wide x);
Wide wideHypot(Wide x, Wide y);
Wide wideFloor(Wide x);
Wide wideExp(Wide x);
Wide wideExpm1(Wide x);
Wide wideLog(Wide x);
Wide wideLog1p(Wide x);
void wideSinCos(Wide x, Wide *sine, Wide *cosine);
Wide wideAtan2(Wide y, Wide x);

#pragma GCC visibility pop

// Conversions of _Float16 and __bf16. LLVM passes these in XMM0 and on the stack, while the
// conversions in compiler-rt's library for x86 were built without SSE and take integers.
#include <stdint.h>

typedef union {
  double real;
  uint64_t bits;
} Double;

enum { doubleFraction = 52, doubleBias = 1023 };

/// The nearest number, ties to even, in a 16-bit format with so many bits of fraction.
static uint16_t narrow(double value, int fraction) {
  const uint64_t bits = (Double){value}.bits;
  const uint16_t sign = bits >> 48 & 0x8000;
  const uint16_t infinity = 0x7FFF >> fraction << fraction;
  const uint64_t one = (uint64_t)1 << doubleFraction;
  const int storedExponent = bits >> doubleFraction & 0x7FF;
  uint64_t digits = bits & (one - 1);
  if (storedExponent == 0x7FF && digits != 0)
    return sign | infinity | 1 << (fraction - 1) | digits >> (doubleFraction - fraction);

  int exponent = storedExponent - doubleBias + (infinity >> fraction) / 2;
  int dropped = doubleFraction - fraction;
  if (exponent < 1) {
    dropped += 1 - exponent;
    exponent = 1;
  }
  if (dropped > doubleFraction + 1)
    return sign;
  digits |= one;
  digits += ((uint64_t)1 << (dropped - 1)) - 1 + (digits >> dropped & 1);
  // The leading one, and a carry out of it, add to the exponent.
  const uint32_t magnitude = ((uint32_t)(exponent - 1) << fraction) + (uint32_t)(digits >> dropped);
  return sign | (magnitude < infinity ? magnitude : infinity);
}

typedef union {
  uint16_t bits;
  _Float16 half;
  __bf16 brain;
} Narrow;

enum { halfFraction = 10, brainFraction = 7 };

_Float16 __truncdfhf2(double value) {
  return (Narrow){narrow(value, halfFraction)}.half;
}

_Float16 __truncsfhf2(float value) {
  return __truncdfhf2(value);
}

__bf16 __truncdfbf2(double value) {
  return (Narrow){narrow(value, brainFraction)}.brain;
}

__bf16 __truncsfbf2(float value) {
  return __truncdfbf2(value);
}

float __extendhfsf2(_Float16 value) {
  const uint16_t bits = (Narrow){.half = value}.bits;
  const uint32_t exponent = bits >> halfFraction & 0x1F;
  const uint32_t digits = bits & 0x3FF;
  union {
    uint32_t bits;
    float real;
  } wide = {(exponent == 0x1F ? 0xFF : exponent + 127 - 15) << 23 | digits << 13};
  if (exponent == 0)
    wide.real = (float)digits * 0x1p-24F;
  wide.bits |= (uint32_t)(bits & 0x8000) << 16;
  return wide.real;
}

double __extendhfdf2(_Float16 value) {
  return __extendhfsf2(value);
}

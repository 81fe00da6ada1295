// __mfp8 is a byte that travels in a vector register, though in a record it is like any other.
// Clang 22 makes invalid IR for a subscript of its vectors, so lanes are read by intrinsics here.
// RUN: %mix-aarch64 %s -Wno-non-pod-varargs
// RUN: %cxx-aarch64 -march=armv9.5-a+fp8dot4 -DINSTRUCTIONS -O2 -S %s -o - | FileCheck %s
#include "check.h"

#include <arm_neon.h>
#include <stdarg.h>

struct Pair {
  __mfp8 first, second;
};
using Byte = __mfp8;

Byte ninth(int, Byte, Byte, Byte, Byte, Byte, Byte, Byte, Byte, Byte);
Pair swapped(Pair, Byte *);
Byte variadic(int, ...);
mfloat8x16x2_t spread(mfloat8x8_t, Byte);
extern Byte global;

#if defined(INSTRUCTIONS)
// CHECK: msr FPMR, x0
// CHECK: fdot v0.4s, v1.16b, v2.4b[1]
float32x4_t dot(float32x4_t sums, mfloat8x16_t a, mfloat8x8_t b, fpm_t mode) {
  return vdotq_lane_f32_mf8_fpm(sums, a, b, 1, mode);
}
#elif HALF == 1
Byte global;

Byte ninth(int, Byte, Byte second, Byte, Byte, Byte, Byte, Byte, Byte, Byte value) {
  global = second;
  return value;
}

Pair swapped(Pair pair, Byte *cleared) {
  *cleared = Byte();
  return {pair.second, pair.first};
}

Byte variadic(int skipped, ...) {
  va_list list;
  va_start(list, skipped);
  while (skipped--)
    va_arg(list, Byte);
  const Byte value = va_arg(list, Byte);
  va_end(list);
  return value;
}

mfloat8x16x2_t spread(mfloat8x8_t vector, Byte value) {
  return {{vdupq_lane_mf8(vector, 2),
           vsetq_lane_mf8(value, vdupq_n_mf8(vget_lane_mf8(vector, 0)), 15)}};
}
#else
static int bitsOf(Byte value) {
  return __builtin_bit_cast(unsigned char, value);
}

int main() {
  const unsigned char bytes[8] = {0x81, 0x42, 0x23};
  const mfloat8x8_t vector = vld1_mf8(reinterpret_cast<const Byte *>(bytes));
  Byte a = vget_lane_mf8(vector, 0), b = vget_lane_mf8(vector, 1);
  CHECK(bitsOf(global) == 0);
  CHECK(bitsOf(ninth(0, a, b, a, a, a, a, a, a, b)) == 0x42 && bitsOf(global) == 0x42);
  CHECK(bitsOf(swapped({a, b}, &global).second) == 0x81 && bitsOf(global) == 0);
  CHECK(bitsOf(variadic(1, a, b)) == 0x42 &&
        bitsOf(variadic(8, a, a, a, a, a, a, a, a, b)) == 0x42);
  const mfloat8x16x2_t two = spread(vector, b);
  CHECK(bitsOf(vgetq_lane_mf8(two.val[0], 9)) == 0x23 &&
        bitsOf(vgetq_lane_mf8(two.val[1], 0)) == 0x81);
  CHECK(bitsOf(vgetq_lane_mf8(two.val[1], 15)) == 0x42);
}
#endif

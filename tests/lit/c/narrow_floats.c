// _Float16 and __bf16 convert to and from the wider types, to the nearest and ties to even.
// RUN: %check-aarch64 %s
// RUN: %check-x86 %s -msse2
// RUN: %check-linux %s -O2 -flto -fuse-ld=lld
#include "check.h"

#include <stdint.h>
#include <string.h>

#define CHECK_FORMAT(Narrow, infinity)                                                             \
  for (uint16_t bits = 0; bits < infinity - 1; ++bits) {                                           \
    const uint16_t patterns[] = {bits, bits + 1};                                                  \
    Narrow pair[2];                                                                                \
    memcpy(pair, patterns, sizeof pair);                                                           \
    volatile float low = pair[0];                                                                  \
    volatile double high = pair[1], middle = (low + high) / 2, step = (high - low) / 0x1p30;       \
    const Narrow results[] = {low, -high, middle - step, middle, middle + step, (float)middle};    \
    const uint16_t even = bits + bits % 2;                                                         \
    const uint16_t expected[] = {bits, (bits + 1) | 0x8000, bits, even, bits + 1, even};           \
    CHECK(low < high && memcmp(results, expected, sizeof expected) == 0);                          \
  }

#define CHECK_WIDE(width)                                                                          \
  {                                                                                                \
    volatile _BitInt(width) integer = -(((_BitInt(width))0x101 << 80) + 1);                        \
    CHECK((brain = integer) == -0x1.02p88F && (half = integer) == -__builtin_inff());              \
    CHECK((double)integer == -0x1.01p88 && (integer = brain) == -((_BitInt(width))0x102 << 80));   \
    half = -7.5F;                                                                                  \
    CHECK((integer = half) == -7 && (half = integer) == -7);                                       \
  }

__attribute__((noinline)) static __bf16 chosen(__bf16 left, __bf16 right) {
  return left < right ? right : -left;
}

int main(void) {
  CHECK_FORMAT(_Float16, 0x7C00)
  CHECK_FORMAT(__bf16, 0x7F80)

  volatile float real = 1.5F, large = 65520, tiny = 0x1p-30F, nan = __builtin_nanf("");
  volatile _Float16 half = real, beyond = large, below = tiny, unordered = nan;
  CHECK(half + half == 3 && beyond == __builtin_inff() && below == 0 && unordered != unordered);
  volatile __bf16 brain = real;
  CHECK(brain * brain == 2.25F && (int)half == 1 && (long long)brain == 1);

  // Each is just above a tie, by a bit that neither a float nor a double would keep.
  volatile int64_t wide = -0x4040000000000001;
  volatile uint64_t unsignedWide = 0x8080000000000001;
  volatile int32_t word = 0x40400001;
  volatile __bf16 fromWide = wide, fromUnsigned = unsignedWide, fromWord = word;
  CHECK(fromWide == -0x1.02p62F && fromUnsigned == 0x1.02p63F && fromWord == 0x1.02p30F);
  // LLVM rounds the result of this one itself, with a function of the runtime.
  CHECK(__builtin_elementwise_sqrt(brain) == 0x1.3Ap0F);
  CHECK(chosen(brain, 2) == 2 && chosen(brain, 1) == -1.5F);
  volatile long double longest = brain;
  CHECK((half = longest) == 1.5F && (brain = longest + half) == 3);
  CHECK_WIDE(100)
  CHECK_WIDE(128)
#ifndef __aarch64__
  CHECK_WIDE(150)
#endif
  volatile int64_t small = -3;
  CHECK((half = small) == -3 && (brain = small) == -3);
}

// A _BitInt beyond the range of a real type becomes an infinity. AArch64 has no such integers.
// RUN: %check-x86 -msse2 -std=gnu23 %s
#include "check.h"

#include <float.h>

#define CHECK_RANGE(Real, width, range, precision, largest)                                        \
  {                                                                                                \
    const _BitInt(width) one = 1, limit = one << range, half = limit >> (precision + 1);           \
    volatile _BitInt(width) integers[] = {limit - half - 1, limit - half, limit,                   \
                                          limit + limit / 2, one << (width - 2)};                  \
    volatile Real real = integers[0];                                                              \
    CHECK(real == largest);                                                                        \
    for (int index = 1; index < 5; ++index) {                                                      \
      CHECK((real = integers[index]) == __builtin_inff());                                         \
      CHECK((real = -integers[index]) == -__builtin_inff());                                       \
      CHECK((real = (unsigned _BitInt(width))integers[index] * 2) == __builtin_inff());            \
    }                                                                                              \
    integers[0] = -integers[4] * 2;                                                                \
    CHECK((real = integers[0]) == -__builtin_inff());                                              \
  }

int main(void) {
  CHECK_RANGE(_Float16, 200, 16, 11, 65504)
  CHECK_RANGE(__bf16, 130, 128, 8, 0x1.FEp127F)
  CHECK_RANGE(float, 130, 128, FLT_MANT_DIG, FLT_MAX)
  CHECK_RANGE(float, 500, 128, FLT_MANT_DIG, FLT_MAX)
  CHECK_RANGE(double, 1100, 1024, DBL_MANT_DIG, DBL_MAX)

  volatile unsigned _BitInt(129) top = (unsigned _BitInt(129))3 << 127;
  volatile _BitInt(129) least = -((_BitInt(129))1 << 127) * 2;
  CHECK((float)top == __builtin_inff() && (__bf16)top == __builtin_inff() && top == 0x3p127);
  CHECK((float)least == -__builtin_inff() && least == -0x1p128);
}

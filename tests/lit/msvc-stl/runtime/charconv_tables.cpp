// The tables for <charconv> have the declared sizes, and hold the numbers that they stand for.
// RUN: %check-microsoft -O0 -std=c++20 -lmsvcprt %s
#include "check.h"

#include <bit>
#include <math.h>
#include <stdint.h>

namespace std {
extern const uint64_t __DOUBLE_POW5_INV_SPLIT[292][2], __DOUBLE_POW5_SPLIT[326][2];
extern const uint64_t __POW10_SPLIT[1224][3], __POW10_SPLIT_2[3133][3];
extern const uint32_t _Large_power_data[578];
template <class> struct _General_precision_tables_2;
template <> struct _General_precision_tables_2<float> {
  static const uint32_t _Special_X_table[63], _Ordinary_X_table[44];
};
template <> struct _General_precision_tables_2<double> {
  static const uint64_t _Special_X_table[195], _Ordinary_X_table[314];
};
} // namespace std
using namespace std;

bool isNear(const uint64_t (&words)[2], double number, int bits) {
  int exponent;
  return fabs(ldexp(words[1], 64 - bits) / frexp(number, &exponent) - 1) < 1e-13;
}

/// The nine digits that a multiplier gives for a power of two.
uint32_t block(const uint64_t (&words)[3], int shift) {
  uint64_t digits = 0;
  for (int bit = 191; bit >= shift; --bit)
    digits = (2 * digits + (words[bit / 64] >> bit % 64 & 1)) % 1'000'000'000;
  return digits;
}

int main() {
  for (int power = 1; power < 292; ++power)
    CHECK(isNear(__DOUBLE_POW5_INV_SPLIT[power], pow(5, -power), 122));
  for (int power = 0; power < 326; ++power)
    CHECK(isNear(__DOUBLE_POW5_SPLIT[power], pow(5, power), 121));

  // The last rows are for 2^1008, which has 304 digits and starts 2743062034396844, and for 2^-1072,
  // whose digits end in 90625 at the 1072nd place.
  CHECK(block(__POW10_SPLIT[1188 + 33], 120) == 2743062 &&
        block(__POW10_SPLIT[1188 + 32], 120) == 34396844);
  CHECK(block(__POW10_SPLIT_2[3131], 120) == 500'000'000 &&
        block(__POW10_SPLIT_2[3130], 120) % 10000 == 9062);
  CHECK(_Large_power_data[0] + (uint64_t(_Large_power_data[1]) << 32) == 10'000'000'000);
  CHECK(_Large_power_data[577] == uint32_t(pow(10, 380 - 32 * 39 * log10(2))));

  using Floats = _General_precision_tables_2<float>;
  using Doubles = _General_precision_tables_2<double>;
  CHECK(bit_cast<double>(Doubles::_Special_X_table[5] + 1) == 9.5);
  CHECK(bit_cast<double>(Doubles::_Special_X_table[194] + 1) == 999999999999999.5);
  CHECK(bit_cast<double>(Doubles::_Ordinary_X_table[5 + 21] + 1) == 1e22);
  CHECK(bit_cast<double>(Doubles::_Ordinary_X_table[313] + 1) == INFINITY);
  CHECK(bit_cast<float>(Floats::_Special_X_table[62]) == 9999999);
  CHECK(bit_cast<float>(Floats::_Ordinary_X_table[43] + 1) == INFINITY);
}

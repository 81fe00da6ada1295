// Constant arrays that mix numbers, addresses and long stretches of zeros.
// RUN: %check %s -Wno-initializer-overrides
#include "check.h"

#include <stdint.h>

int anchor;
short numbers[9000] = {[3] = -1, 70, [5000] = 2, [5001 ... 5003] = 9, [8990] = (short)0x8001};
double reals[5000] = {-0.0, 1, [4000] = 2.5};
intptr_t mixed[4000] = {1, (intptr_t)&anchor, 0, 2, [2000] = (intptr_t)&anchor, 0, 3};
long long widened[] = {0xFFFFFFFF, 0x7FFFFFFF, -1, 0};
_Bool truths[] = {2, 0, 256};
struct Entry {
  char tag;
  const char *name;
} entries[3000] = {[2] = {1, "a"}, [2500] = {2}, [2999].name = "z"};
char rows[2000][3] = {[1] = "ab", [1500] = {0, 0, 7}};

int main(void) {
  long sum = 0;
  for (int index = 0; index < 9000; ++index)
    sum += numbers[index] * (index + 1L);
  CHECK(sum == -4 + 70 * 5 + 2 * 5001 + 9 * (5002 + 5003 + 5004) - 32767L * 8991);
  CHECK(__builtin_signbit(reals[0]) && reals[1] == 1 && reals[3999] == 0 && reals[4000] == 2.5);
  CHECK(mixed[0] == 1 && mixed[1] == (intptr_t)&anchor && mixed[2] == 0 && mixed[3] == 2);
  CHECK(mixed[2000] == mixed[1] && mixed[2001] == 0 && mixed[2002] == 3 && mixed[3999] == 0);
  CHECK(widened[0] == 0xFFFFFFFF && widened[1] == 0x7FFFFFFF && widened[2] == -1 && !widened[3]);
  CHECK(*(char *)truths == 1 && !truths[1] && truths[2]);
  CHECK(*entries[2].name == 'a' && entries[2500].tag == 2 && *entries[2999].name == 'z');
  CHECK(rows[1][1] == 'b' && rows[1500][2] == 7 && rows[1999][2] == 0);
}

// Types whose form in memory differs from their form in a register fill exactly their own size.
// RUN: %check-x86 -std=c23 %s
#include "check.h"

#include <string.h>

typedef bool Bools __attribute__((ext_vector_type(11)));

_BitInt(130) wide[3] = {-1, (_BitInt(130))1 << 128, 5};
Bools constant = {1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0};

int main(void) {
  CHECK((char *)&wide[1] - (char *)&wide[0] == (alignof(long long) == 8 ? 24 : 20));
  wide[1] = -wide[1] + 3;
  CHECK(wide[0] == -1 && wide[1] >> 128 == -1 && (int)wide[1] == 3 && wide[2] == 5);

  unsigned short bits;
  Bools inverted = ~constant;
  memcpy(&bits, &constant, sizeof bits);
  CHECK(bits == 0x205);
  memcpy(&bits, &inverted, sizeof bits);
  CHECK((bits & 0x7ff) == 0x5fa);
}

// Bit-fields: truncation, sign, neighbours, and the value of an assignment.
// RUN: %check %s
#include "check.h"

enum Colour { Red, Green, Blue };

struct Fields {
  int small : 3;
  unsigned natural : 5;
  _Bool flag : 1;
  int : 0;
  enum Colour colour : 3;
  long long wide : 40;
  char after;
};

#pragma pack(push, 1)
struct Packed {
  unsigned char low : 3;
  unsigned long long across : 64;
  volatile short high : 9;
};
#pragma pack(pop)

static struct Fields constant = {-4, 31, 1, Blue, -(1LL << 39), 'x'};
static struct Packed packed = {5, 0xfedcba9876543210, -256};

int main(int one, char **arguments) {
  struct Fields f = constant;
  CHECK(f.small == -4 && f.natural == 31 && f.flag && f.colour == Blue && f.after == 'x');
  CHECK(f.wide == -(1LL << 39));
  CHECK((f.small = one + 4) == -3 && (f.natural += 3) == 2 && (f.flag = one * 2) == 1);
  CHECK(f.natural - 3 < 0 && f.natural-- == 2 && --f.natural == 0 && --f.natural == 31);
  CHECK((f.wide = (1LL << 40) + one) == 1 && (f.small *= 1.5) == -4);
  CHECK(f.flag-- && !f.flag && --f.flag && f.colour == Blue && f.after == 'x');

  packed.across += one;
  CHECK(packed.low == 5 && packed.across == 0xfedcba9876543211 && packed.high == -256);
  packed.high = 255;
  ++packed.high;
  CHECK(packed.high == -256 && packed.across == 0xfedcba9876543211);

  const struct Fields partial = {.natural = one, .wide = -one};
  CHECK(partial.small == 0 && partial.natural == 1 && partial.wide == -1 && partial.after == 0);
}

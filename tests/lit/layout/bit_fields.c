// A bit-field keeps its own bits, extends them by its type's sign, and leaves its neighbours alone.
// RUN: %check-64bit -std=c23 -w %s
#include "check.h"

#include <string.h>

struct Mixed {
  int negative : 3;
  unsigned positive : 7;
  bool flag : 1;
  long long wide : 41;
  unsigned char whole : 8;
  _BitInt(20) exact : 11;
  unsigned __int128 widest : 100;
};

struct __attribute__((packed)) Straddling {
  unsigned long long first : 7;
  unsigned long long second : 64;
  char after;
};

union Overlaid {
  unsigned low : 4;
  int all;
};

int main(void) {
  struct Mixed mixed;
  memset(&mixed, 0xff, sizeof mixed);
  CHECK((mixed.negative = 5) == -3);
  CHECK((mixed.positive = 0x185) == 5);
  CHECK((mixed.flag = 0) == 0);
  CHECK(mixed.wide == -1 && mixed.whole == 255 && mixed.exact == -1);
  CHECK((mixed.wide = 1LL << 40) == -(1LL << 40));
  CHECK((mixed.exact = 1024) == -1024);
  CHECK(mixed.widest >> 96 == 15);
  CHECK(mixed.negative == -3 && mixed.positive == 5 && !mixed.flag && mixed.whole == 255);

  volatile struct Straddling straddling = {.first = 1, .after = 7};
  straddling.second = 0x8123456789abcdef;
  CHECK(straddling.first == 1 && straddling.second == 0x8123456789abcdef && straddling.after == 7);

  union Overlaid overlaid = {.all = 0x1234};
  overlaid.low = 15;
  CHECK(overlaid.all == 0x123f);
}

// Shapes in which GCC 12 breaks the standard, or disagrees with itself.
// RUN: %check-lp64 %s -w -std=c++20
#include "check.h"

#include <stddef.h>

struct Pair {
  int first, second;
};
struct AtomicPairs {
  int first;
  _Atomic(Pair) pairs[2];
};
static_assert(offsetof(AtomicPairs, pairs) == 8, "each element is aligned for one access");

struct Defaulted {
  Defaulted() = default;
  long count;
  char flag;
};
struct Heir : Defaulted {
  char last;
};
static_assert(sizeof(Heir) == 24, "as in C++17");

struct Straddling {
  Straddling() : low(0), high(0) {}
  unsigned low : 7, high : 2;
};
struct AfterBits {
  [[no_unique_address]] Straddling bits;
  char last = 0;
};

struct Empty {};
struct Displaced : virtual Empty {
  [[no_unique_address]] Empty own;
};
struct AfterVirtualBase {
  [[no_unique_address]] Displaced part;
  Empty last;
};

int main() {
  AfterBits bits;
  bits.bits.high = 3;
  CHECK(bits.last == 0);
  AfterVirtualBase object;
  CHECK(static_cast<Empty *>(&object.part) != &object.last);
}

// A cleanup function runs on every way out of its variable's scope, innermost first.
// RUN: %check %s
#include "check.h"

static int order;
static void record(const int *digit) {
  order = order * 10 + *digit;
}
static int recorded(void) {
  const int result = order;
  order = 0;
  return result;
}
#define GUARD(name, digit) __attribute__((cleanup(record))) int name = digit

static int returns(int early) {
  GUARD(outer, 1);
  {
    GUARD(inner, 2);
    if (early)
      return order + inner;
  }
  outer = 3;
  return order;
}

static void loops(void) {
  for (GUARD(turn, 1); turn < 9; ++turn) {
    GUARD(body, 7);
    if (turn == 1)
      continue;
    break;
  }
}

static void jumps(void) {
  int turns = 0;
again: {
  GUARD(first, 4);
  if (++turns == 1)
    goto again;
  GUARD(second, 5);
  goto out;
}
out:;
}

int main(void) {
  CHECK(returns(1) == 2 && recorded() == 21);
  CHECK(returns(0) == 2 && recorded() == 23);
  loops();
  CHECK(recorded() == 772);
  jumps();
  CHECK(recorded() == 454);
  const int value = ({
    GUARD(temporary, 6);
    temporary + order;
  });
  CHECK(value == 6 && recorded() == 6);
}

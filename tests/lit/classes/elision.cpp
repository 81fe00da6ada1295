// Before C++17 a copy from a temporary is left out, unless the user asks for it.
// RUN: %check %s -std=c++14 -DCOPIES=0
// RUN: %check-itanium %s -std=c++14 -DCOPIES=3 -fno-elide-constructors -O0
#include "check.h"

static int copies, alive;

struct Counted {
  Counted() { ++alive; }
  Counted(const Counted &) { ++copies, ++alive; }
  ~Counted() { --alive; }
};

static Counted make() {
  return Counted();
}

int main() {
  {
    Counted first = Counted();
    Counted second = make();
    CHECK(copies == COPIES && alive == 2);
  }
  CHECK(alive == 0);
}

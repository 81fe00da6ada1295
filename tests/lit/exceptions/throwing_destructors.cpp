// When a destructor throws on an ordinary exit, the remaining objects are still destroyed.
// RUN: %check %s -std=c++20
#include "trace.h"

struct Failing {
  ~Failing() noexcept(false) { fail(); }
  int id = 1;
};

static void leave(bool early) {
  Traced outer(1);
  {
    Failing failing;
    Traced inner(2);
    if (early)
      return;
  }
  note("unreached");
}

int main() {
  CHECK(throws([] { leave(true); }) && traced("+1 +2 -2 -1"));
  CHECK(throws([] { leave(false); }) && traced("+1 +2 -2 -1"));
  CHECK(throws([] { const Traced &extended = Traced(Failing().id); }) && traced("+1 -1"));
}

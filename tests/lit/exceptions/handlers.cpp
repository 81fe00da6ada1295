// Nested handlers, rethrowing, function-try-blocks, and an exception whose initialiser throws.
// Wine's 32-bit runtime destroys an exception before the locals of the handler that throws another.
// RUN: %check-64bit %s -std=c++20 -w
#include "trace.h"

struct Member {
  Member(bool fails) try : first(1), second(fails ? fail() : 2) {
  } catch (int) {
    note("handler");
  }
  Traced first, second;
};

struct Ending {
  ~Ending() noexcept(false) try { fail(); } catch (int) {
    note("handler");
    if (swallows)
      return;
  }
  bool swallows;
  Traced member{1};
};

static int ordinary() try {
  Traced local(1);
  return fail();
} catch (int) {
  return 5;
}

struct Recovering {
  ~Recovering() { note(throws(fail) ? "recovered" : "lost"); }
};

static void testNesting() {
  try {
    try {
      Recovering recovering;
      throw Traced(1);
    } catch (int) {
      CHECK(false);
    } catch (Traced &first) {
      try {
        throw Traced(2);
      } catch (Traced &second) {
        note("inner", first.id + second.id);
      }
      throw;
    }
  } catch (Traced &again) {
    note("outer", again.id);
  }
  CHECK(traced("+1 recovered +2 inner3 -2 outer1 -1"));

  CHECK(throws([] {
    try {
      throw Traced(1);
    } catch (...) {
      Traced local(2);
      throw 0;
    }
  }));
  CHECK(traced("+1 +2 -2 -1"));
}

namespace {
struct Local {
  int value;
};
} // namespace

int main() {
  testNesting();
  CHECK(throws([] { Member member(true); }) && traced("+1 -1 handler"));
  CHECK(throws([] { Ending ending{false}; }) && traced("+1 -1 handler"));
  CHECK(!throws([] { Ending ending{true}; }) && traced("+1 -1 handler"));
  CHECK(ordinary() == 5 && traced("+1 -1"));
  CHECK(throws([] { throw Traced(Traced(1).id + fail()); }) && traced("+1 -1"));
  try {
    throw Local{8};
  } catch (Local local) {
    CHECK(local.value == 8);
  }
}

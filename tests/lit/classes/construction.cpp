// Bases and members are built in order, once, and those that were built are destroyed on a throw.
// RUN: %check %s -std=c++20
#include "Inputs/trace.h"

struct Left : virtual Traced<'V'>, Traced<'L'> {
  explicit Left(int failing = 0) : Traced<'L'>(failing == 1) {}
};
struct Right : virtual Traced<'V'> {
  explicit Right(int failing = 0) : member(failing == 2) {}
  Traced<'R'> member;
};
struct Diamond : Left, Right {
  explicit Diamond(int failing) : Left(failing), Right(failing), last(failing == 3) {
    if (failing == 4)
      throw 'D';
  }
  explicit Diamond(const char *) : Diamond(0) { throw 'D'; }
  Traced<'M'> pair[2] = {Traced<'M'>(), Traced<'M'>()};
  Traced<'N'> last;
};
struct Below : Diamond {
  Below() : Diamond("") {}
};

static void testOrder() {
  {
    Diamond object(0);
  }
  CHECK(saw("VLRMMNnmmrlv"));
  CHECK(throws([] { Diamond(1); }) && saw("Vv"));
  CHECK(throws([] { Diamond(2); }) && saw("VLlv"));
  CHECK(throws([] { Diamond(3); }) && saw("VLRMMmmrlv"));
  CHECK(throws([] { Diamond(4); }) && saw("VLRMMNnmmrlv"));
  // After a delegating constructor's target has returned, the destructor runs.
  CHECK(throws([] { Diamond(""); }) && saw("VLRMMNnmmrlv"));
  CHECK(throws([] { Below(); }) && saw("VLRMMNnmmrlv"));
}

struct Guarded : virtual Traced<'V'> {
  explicit Guarded(bool fails) try : first(), second(fails) {
  } catch (char) {
    note('!');
  }
  ~Guarded() noexcept(false) try { throw 'G'; } catch (char) {
    note('?');
  }
  Traced<'A'> first;
  Traced<'B'> second;
};

static void testFunctionTryBlocks() {
  CHECK(throws([] { Guarded(true); }) && saw("VAav!"));
  CHECK(throws([] { Guarded(false); }));
#ifdef _WIN32
  CHECK(saw("VABba?v"));
#else
  CHECK(saw("VABbav?"));
#endif
}

struct Variant {
  Variant() : wide(7), inner(2) {}
  explicit Variant(int) : traced() {}
  ~Variant() {}
  union {
    long long wide;
    Traced<'U'> traced;
  };
  struct {
    int inner = 1;
  };
  int after = inner + 1;
};

static void testAnonymousMembers() {
  Variant plain;
  CHECK(plain.wide == 7 && plain.inner == 2 && plain.after == 3);
  {
    Variant other(0);
  }
  CHECK(saw("U"));
}

struct Mixed {
  int first = 1;
  unsigned low : 3 = 5, high : 9 = 300;
  char text[5] = "text";
  Traced<'C'> traced;
  int &self = first;
  double last = 2.5;
};

static void testMemberwiseCopy() {
  Mixed original;
  Mixed copy = original;
  CHECK(saw("CC"));
  CHECK(copy.first == 1 && copy.low == 5 && copy.high == 300 && strcmp(copy.text, "text") == 0);
  CHECK(&copy.self == &original.first && copy.last == 2.5);
}

int main() {
  testOrder();
  testFunctionTryBlocks();
  testAnonymousMembers();
  testMemberwiseCopy();
}

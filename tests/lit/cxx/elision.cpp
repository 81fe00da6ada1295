// Results are built where they are wanted, named ones too.
// RUN: %check %s -std=c++20
#include "trace.h"

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned &) = delete;
  bool isInPlace() const { return self == this; }
  const Pinned *self = this;
};
struct Holder {
  Holder() : member(make()) {}
  static Pinned make() { return Pinned(Pinned()); }
  Pinned member;
};

static Traced named(bool fails) {
  Traced result(1);
  const Traced other(2);
  if (fails)
    fail();
  return result;
}

static Traced sometimes(int turns) {
  for (;; --turns) {
    Traced result(turns);
    if (turns == 1)
      return result;
  }
}

static Traced either(bool first) {
  Traced a(1), b(2);
  if (first)
    return a;
  return b;
}

static Traced passedOn(Traced parameter) {
  return parameter;
}

static int consume(Traced parameter) {
  return parameter.id;
}

int main(int one, char **) {
  const Pinned pinned = one ? (note("comma"), Holder::make()) : Pinned();
  const Pinned array[] = {Holder::make(), {}};
  CHECK(pinned.isInPlace() && array[0].isInPlace() && array[1].isInPlace() && traced("comma"));
  CHECK(Holder().member.isInPlace() && [copy = Holder::make()] { return copy.isInPlace(); }());

  named(false);
  CHECK(traced("+1 +2 -2 -1"));
  CHECK(throws([] { named(true); }) && traced("+1 +2 -2 -1"));
  sometimes(2);
  CHECK(traced("+2 -2 +1 -1"));
  either(false);
  CHECK(traced("+1 +2 m2 -2 -1 -2"));
  passedOn(3);
  CHECK(traced("+3 m3 -3 -3"));
  consume(named(false));
  CHECK(traced("+1 +2 -2 -1"));
}

// A cleanup that only some evaluations push, or dismiss, runs on just those.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <initializer_list>

static int use(const Traced &object, bool fails = false) {
  return fails ? fail() : object.id;
}

struct Pooled {
  Pooled(int id) { id < 0 ? fail() : 0; }
  static void *operator new(size_t size, int tag) { return note("new", tag), malloc(size); }
  static void operator delete(void *memory, int tag) { note("undo", tag), free(memory); }
};

struct Defaulted {
  Defaulted(int id = ++made % 2 ? use(Traced(made)) : 0) { note("made", id); }
  static inline int made;
};

static void testLoops() {
  for (int turn = 0; turn < 3; ++turn)
    turn != 1 && use(Traced(turn));
  CHECK(traced("+0 -0 +2 -2"));
  for (int turn = 0; turn < 4; ++turn)
    turn & 1 ? (turn & 2 ? use(Traced(1)) : use(Traced(2))) : turn &&use(Traced(3));
  CHECK(traced("+2 -2 +3 -3 +1 -1"));

  // A loop within a conditional region, with conditional temporaries of its own.
  volatile bool yes = true;
  yes && ({
    for (int turn = 0; turn < 3; ++turn)
      turn != 1 && use(Traced(turn));
    true;
  });
  CHECK(traced("+0 -0 +2 -2"));
  delete[] (yes ? new Defaulted[3] : nullptr);
  CHECK(traced("+1 made1 -1 made0 +3 made3 -3"));
}

static void testUnwinding(bool yes, bool no) {
  CHECK(throws([&] { yes ? use(Traced(1), true) : use(Traced(2), true); }) && traced("+1 -1"));
  CHECK(throws([&] { no ? use(Traced(1), true) : use(Traced(2), true); }) && traced("+2 -2"));
  CHECK(throws([&] { (no && use(Traced(1))), fail(); }) && traced(""));
  CHECK(throws([&] { yes ? new (yes + 4) Pooled(-use(Traced(1))) : nullptr; }));
  CHECK(traced("new5 +1 -1 undo5"));

  [&] {
    new (6) Pooled(({
      if (yes)
        return;
      1;
    }));
  }();
  CHECK(traced("new6 undo6"));

  // The storage is no longer freed once the constructor is done, though its argument lives on.
  CHECK(throws([&] { free(new (7) Pooled(use(Traced(1)))), fail(); }) && traced("new7 +1 -1"));
  CHECK(throws([&] { free(no ? new (7) Pooled(use(Traced(1))) : nullptr), fail(); }) && traced(""));
}

struct Holder {
  const Traced &first;
  int second;
};

static void testExtended(bool yes) {
  {
    const Traced &kept = Traced(use(Traced(1)) + 1);
    note("body", kept.id);
  }
  CHECK(traced("+1 +2 -1 body2 -2"));
  CHECK(throws([] { Holder holder{Traced(1), use(Traced(2), true)}; }) && traced("+1 +2 -2 -1"));
  for (const bool first : {yes, !yes}) {
    const Traced &either = first ? static_cast<const Traced &>(Traced(1))
                                 : static_cast<const Traced &>(Traced(use(Traced(3)) - 1));
    note("body", either.id);
  }
  CHECK(traced("+1 body1 -1 +3 +2 -3 body2 -2"));
}

int main(int count, char **) {
  testLoops();
  testUnwinding(count > 0, count < 0);
  testExtended(count > 0);
}

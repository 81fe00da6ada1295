// Static locals are initialised once, by whichever compiler's copy of the function runs first.
// RUN: %mix %s -std=c++20
// RUN: %mix %s -std=c++20 -fno-threadsafe-statics -O0
#include "trace.h"

// Each half inlines its own copy, so the two must agree on every guard's name and use.
[[gnu::always_inline]] inline int shared(int first, bool failSecond) {
  static Traced one(first);
  static int two = failSecond ? fail() : (note("two"), first + 1);
  thread_local Traced three(first + 2);
  thread_local int four = (note("four"), first + 3);
  return one.id + two + three.id + four;
}

int sharedInOtherHalf(int first, bool failSecond);

#if HALF == 1
int sharedInOtherHalf(int first, bool failSecond) {
  return shared(first, failSecond);
}
#else
struct Root {};
struct TwoVariants : virtual Root {
  TwoVariants() { static Traced once(20); }
};
struct Heir : TwoVariants {};

static int extended() {
  static const Traced &reference = Traced(Traced(30).id + 1);
  static Traced array[2] = {32, 33};
  return reference.id + array[1].id;
}

template <int... N> int manyGuards(int seed) {
  return ([seed] {
    static int value = seed + N;
    return value;
  }() + ...);
}

static int sameNames(int seed) {
  int sum = 0;
  {
    static int value = seed;
    sum += value;
  }
  static int value = seed * 10;
  return sum + [] { return value; }();
}

static void atEnd() {
  CHECK(traced("-3 -33 -32 -31 -20 -1"));
}

int main() {
  atexit(atEnd);
  CHECK(throws([] { sharedInOtherHalf(1, true); }) && traced("+1"));
  CHECK(shared(1, false) == 10 && traced("two +3 four"));
  CHECK(sharedInOtherHalf(7, true) == 10 && traced(""));

  Heir();
  TwoVariants();
  CHECK(traced("+20"));
  CHECK(extended() == 64 && extended() == 64 && traced("+30 +31 -30 +32 +33"));
  CHECK(manyGuards<1, 2, 3>(10) == 36 && manyGuards<1, 2, 3>(0) == 36);
  CHECK(sameNames(1) == 11 && sameNames(2) == 11);
}
#endif

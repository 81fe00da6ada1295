// C++ objects in blocks are copied with them, and each copy is destroyed once.
// RUN: %check-linux %s -std=c++20 -fblocks -lBlocksRuntime
#include "trace.h"

#include <Block.h>

using Getter = int (^)();

static Getter captured() {
  Traced object(1);
  return Block_copy(^{
    return object.id;
  });
}

static Getter shared() {
  __block Traced object(2);
  Getter getter = Block_copy(^{
    return ++object.id;
  });
  object.id = 3;
  return getter;
}

static int callAtOnce(__attribute__((noescape)) Getter getter) {
  return getter();
}

struct Owner {
  template <typename Number> int sum(Number &other) {
    __block Traced local(5);
    const auto lambda = [&] {
      return callAtOnce(^{
        return value + other++;
      });
    };
    return lambda() + callAtOnce(^{
             return local.id;
           });
  }
  int value = 10;
};

static void sometimes(bool makes) {
  Traced object(6);
  Getter getter = makes ? ^{ return object.id + fail(); } : Getter();
  note("made");
  if (getter)
    getter();
}

// A block captures what its lambda has: a reference, or a copy.
static void inLambdas(Traced &object, int &count) {
  Traced local(8);
  int number = 1;
  [&] {
    Getter getter = ^{
      return ^{
        return local.id + ++number;
      }();
    };
    number = 10;
    CHECK(getter() == 19 && number == 11 && traced("+8"));
  }();

  Getter copy = [=] {
    return Block_copy(^{
      return object.id + count;
    });
  }();
  count = 0;
  CHECK(traced("c7 c7 c7 -7 -7") && copy() == 37);
  // Clang 22 never destroys this copy.
  CHECK((Block_release(copy), traced("-7")));
}

int main() {
  Getter getter = captured();
  CHECK(traced("+1 c1 c1 -1 -1") && getter() == 1);
  CHECK((Block_release(getter), traced("-1")));

  getter = shared();
  CHECK(traced("+2 m2 -2") && getter() == 4);
  CHECK((Block_release(getter), traced("-4")));

  int other = 20;
  CHECK(Owner().sum(other) == 35 && other == 21 && traced("+5 -5"));
  CHECK((sometimes(false), traced("+6 made -6")));
  CHECK(throws([] { sometimes(true); }) && traced("+6 c6 made -6 -6"));

  Traced object(7);
  int count = 30;
  CHECK(traced("+7"));
  inLambdas(object, count);
}

// A C++ exception passes `@catch (id)`, and runs the cleanups and `@finally` blocks around it.
// RUN: %clangxx -c -x c++ -DTHROWER %s -o %t.o
// RUN: for flags in -O0 -O2 '-O2 -fno-pic -no-pie' '-O2 -flto'; do \
// RUN:   %cc $flags %s %t.o -lobjc -lstdc++ -o %t && %t || exit; done
#ifdef THROWER
extern "C" void throwInt() {
  throw 1;
}
extern "C" int catchesInt(void (*action)()) {
  try {
    action();
  } catch (int) {
    return 1;
  }
  return 0;
}
#else
#include "Inputs/root.h"

void throwInt(void);
int catchesInt(void (*action)(void));

static long steps;
static void step(int *digit) {
  steps = steps * 10 + *digit;
}

static void guard(void (*action)(void)) {
  __attribute__((cleanup(step))) int outer = 4;
  @try {
    __attribute__((cleanup(step))) int inner = 1;
    action();
  } @catch (id anything) {
    step(&(int){2});
  } @finally {
    step(&(int){3});
  }
}

static void throwObject(void) {
  @throw [Root new];
}
static void guardInt(void) {
  guard(throwInt);
}

int main(void) {
  CHECK(catchesInt(guardInt) && steps == 134);
  steps = 0;
  guard(throwObject);
  CHECK(steps == 1234);
}
#endif

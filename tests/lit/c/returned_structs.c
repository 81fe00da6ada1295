// A returned struct is a copy: nothing that runs later, or that sees its destination, can change it.
// RUN: %check %s -std=gnu2y -fdefer-ts
#include "check.h"

#define OPAQUE __attribute__((noinline))

typedef struct {
  long values[8];
} Big;

static void wipe(Big *big) {
  big->values[0] = -1;
}
static void wipeThrough(Big **big) {
  wipe(*big);
}

OPAQUE static Big ownCleanup(void) {
  Big big __attribute__((cleanup(wipe))) = {{5}};
  return big;
}

OPAQUE static Big laterCleanup(void) {
  Big big = {{5}};
  Big *alias __attribute__((cleanup(wipeThrough))) = &big;
  return big;
}

OPAQUE static Big deferred(void) {
  Big big = {{5}};
  _Defer big.values[0] = -1;
  return big;
}

#ifdef _WIN32
OPAQUE static Big finally(void) {
  Big big = {{5}};
  __try {
    return big;
  } __finally {
    big.values[0] = -1;
  }
}
#endif

OPAQUE static Big scribblingOn(Big *destination) {
  Big big = {{5}};
  if (destination)
    destination->values[0] = 9;
  big.values[1] = destination == &big;
  return big;
}

OPAQUE static Big swapped(const Big *source) {
  return (Big){{source->values[1], source->values[0]}};
}

int main(void) {
  CHECK(ownCleanup().values[0] == 5);
  CHECK(laterCleanup().values[0] == 5);
  CHECK(deferred().values[0] == 5);
#ifdef _WIN32
  CHECK(finally().values[0] == 5);
#endif

  Big own = scribblingOn(&own);
  CHECK(own.values[0] == 5 && own.values[1] == 0);
  struct {
    int tag;
    Big inner;
  } outer = {1, scribblingOn(&outer.inner)};
  CHECK(outer.inner.values[0] == 5 && outer.inner.values[1] == 0);

  Big pair = {{1, 2}};
  pair = swapped(&pair);
  CHECK(pair.values[0] == 2 && pair.values[1] == 1);

  // The loop is one block, so its last clause initialises the same object each time.
  int turns = 0;
  for (Big *literal = &pair; turns != 3; literal = (Big[]){swapped(literal)})
    CHECK(literal->values[0] == 2 - turns++ % 2 && literal->values[0] != literal->values[1]);

  // The variable lives as long as its block, so its address survives the jump.
  Big *earlier = NULL;
again:;
  Big repeated = scribblingOn(earlier);
  CHECK(repeated.values[0] == 5 && repeated.values[1] == 0);
  if (!earlier) {
    earlier = &repeated;
    goto again;
  }
}

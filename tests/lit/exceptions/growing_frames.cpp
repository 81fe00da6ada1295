// Exceptions leave the handlers of functions that allocate stack at run time.
// RUN: %check %s -w
// RUN: %check-microsoft %s -w -O2 -flto
// RUN: not %cxx-win -w -DREFUSED -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %cxx-win -w -DINLINE='[[gnu::always_inline]]' -c %s -o %t.o 2>&1 | grep 'growing_frames.cpp:.*cannot be inlined'
#include "check.h"

#define OPAQUE __attribute__((noinline))
volatile int count = 20;
int living, handled;

struct Object {
  Object() { ++living; }
  ~Object() { --living; }
};
struct Big {
  long words[5];
};

OPAQUE static void fail(void *memory, int a = 0, int b = 0, int c = 0, void (*code)() = nullptr) {
  throw a + b + c + (memory != nullptr);
}
OPAQUE static Big spread(double first, Big rest, int third, long fourth, float fifth) {
  return {{long(first), rest.words[4], third, fourth, long(fifth)}};
}

static void rethrow(void *memory) {
  try {
    fail(memory);
  } catch (...) {
    CHECK(++handled == 1);
    const Object object;
    const Big big = spread(count, {{0, 0, 0, 0, 2}}, 3, count + 1, 5);
    CHECK(big.words[0] == 20 && big.words[1] == 2 && big.words[3] == 21 && big.words[4] == 5);
    throw;
  }
}
OPAQUE static void inlinesHandler() {
  rethrow(__builtin_alloca(count));
}

OPAQUE static void arrayOutside() {
  int outside[count];
  try {
    fail(outside);
  } catch (int caught) {
    CHECK(++handled == 1);
    const Object object;
    fail(outside, caught, -1, 0, inlinesHandler);
  }
}

template <bool ThrowsFirst> OPAQUE static void arrayInside() {
  try {
    fail(nullptr);
  } catch (...) {
    CHECK(++handled == 1);
    const Object object;
    if (ThrowsFirst && count)
      throw 1;
    alignas(64) int inside[count];
    CHECK(sizeof inside == 80 && reinterpret_cast<__UINTPTR_TYPE__>(inside) % 64 == 0);
#ifdef REFUSED
    // CHECK: [[#@LINE+1]]:{{.*}}error: {{.*}}a catch handler cannot call 'alloca'
    fail(__builtin_alloca(count));
#endif
    fail(inside);
  }
}

#ifdef INLINE
INLINE
#endif
static inline void withArray(int size) {
  int array[size];
  fail(array);
}
OPAQUE static void arrayInCallee() {
  try {
    fail(nullptr);
  } catch (...) {
    CHECK(++handled == 1);
    withArray(20);
  }
}

int main() {
  void (*const functions[])() = {inlinesHandler, arrayOutside, arrayInCallee, arrayInside<true>,
                                 arrayInside<false>};
  for (void (*function)() : functions) {
    int caught = handled = 0;
    try {
      function();
    } catch (int thrown) {
      caught = thrown;
    }
    CHECK(caught == 1 && handled == 1 && living == 0);
  }
}

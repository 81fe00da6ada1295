// Blocks that one compiler makes are called, copied and released by the other's code.
// RUN: %mix-linux %s -fblocks -lBlocksRuntime
#include "check.h"

#include <Block.h>
#include <stdarg.h>

typedef struct {
  long values[5];
} Large;
typedef int (^Counter)(void);

Counter makeCounter(int step);
int withStackBlock(int (*use)(Large (^)(int), int (^)(int, ...)));
extern int (^const twice)(int);
int factorial(int number);

#if HALF == 1
int (^const twice)(int) = ^(int number) {
  return 2 * number;
};

Counter makeCounter(int step) {
  __block struct {
    _Alignas(16) int total;
  } state = {100};
  void (^advance)(void) = ^{
    state.total += step;
  };
  Counter counter = Block_copy(^{
    advance();
    return ^{
      return state.total;
    }();
  });
  // The variable has moved to the heap, and this function follows it.
  state.total = 10;
  step = 0;
  return counter;
}

int withStackBlock(int (*use)(Large (^)(int), int (^)(int, ...))) {
  const char letter = 1;
  Large large = {{1, 2, 3, 4, 5}};
  __block int calls = 0;
  use(
      ^(int extra) {
        Large result = large;
        result.values[4] += extra + letter;
        return ++calls, result;
      },
      ^(int first, ...) {
        va_list rest;
        va_start(rest, first);
        first += va_arg(rest, double);
        va_end(rest);
        return ++calls, first;
      });
  return calls;
}

int factorial(int number) {
  __block int (^recurse)(int) = Block_copy(^(int factor) {
    return factor < 2 ? 1 : factor * recurse(factor - 1);
  });
  const int result = recurse(number);
  Block_release(recurse);
  return result;
}
#else
static int useBoth(Large (^large)(int), int (^variadic)(int, ...)) {
  Large (^copy)(int) = Block_copy(large);
  CHECK(large(10).values[4] == 16 && copy(20).values[4] == 26 && variadic(1, 2.0) == 3);
  Block_release(copy);
  return 0;
}

int main(void) {
  Counter counter = makeCounter(3);
  CHECK(counter() == 13 && counter() == 16);
  Block_release(counter);
  CHECK(withStackBlock(useBoth) == 3 && factorial(5) == 120);
  CHECK(Block_copy(twice) == twice && twice(4) == 8);
}
#endif

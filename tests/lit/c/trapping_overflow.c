// -ftrapv checks every signed sum, difference and product, in builtins and atomics too.
// RUN: %check %s -ftrapv -ftrapv-handler=overflowed
#include "check.h"

#include <limits.h>
#include <stdatomic.h>

static int overflows;
long long overflowed(long long left, long long right, char operation, char width, ...) {
  return ++overflows, 0;
}
#define OVERFLOWS(expression) (overflows = 0, kept = (expression), overflows == 1)

int main(void) {
  volatile long long kept;
  volatile int least = INT_MIN, most = INT_MAX;
  volatile long long leastWide = LLONG_MIN;
  CHECK(OVERFLOWS(most + 1) && OVERFLOWS(-least) && OVERFLOWS(most * 2));
  CHECK(OVERFLOWS(abs(least)) && OVERFLOWS(llabs(leastWide)) && OVERFLOWS(__builtin_abs(INT_MIN)));
  CHECK(!OVERFLOWS(abs(least + 1)) && kept == INT_MAX && !OVERFLOWS(labs(most)) && kept == INT_MAX);

  _Atomic int counter;
  CHECK(OVERFLOWS((counter = most, counter++)) && OVERFLOWS((counter = least, --counter)));
  CHECK(OVERFLOWS((counter = most, counter += 1)) && OVERFLOWS((counter = least, counter -= 1)));
  _Atomic short narrow = 1;
  CHECK(OVERFLOWS(narrow += most));

  // These are defined to wrap.
  CHECK(!OVERFLOWS((counter = most, atomic_fetch_add(&counter, 1))) && counter == INT_MIN);
  CHECK(!OVERFLOWS((narrow = SHRT_MAX, ++narrow)) && narrow == SHRT_MIN);
  _Atomic unsigned wrapping = UINT_MAX;
  CHECK(!OVERFLOWS(++wrapping) && wrapping == 0);
}

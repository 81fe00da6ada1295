// -ftrapv calls the function of -ftrapv-handler or of -ftrap-function.
// RUN: %same %s -ftrapv -ftrapv-handler=overflowed
// RUN: %check %s -ftrapv -ftrap-function=trapped -DTRAPS
#include "check.h"

long long overflowed(long long left, long long right, char operation, char width, ...) {
  printf("%lld %lld %d %d\n", left, right, operation, width);
  return 7;
}

void trapped(void) {
  exit(0);
}

int main(void) {
  volatile int large = 2147483647;
  volatile long long small = -9223372036854775807;
  CHECK(large + 1 == 7 && small - 2 == 7 && large * 2 == 7 && large - 1 == 2147483646);
#ifdef TRAPS
  return 1;
#endif
}

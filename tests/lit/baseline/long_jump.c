// A value that is made before `setjmp` is still there after `longjmp`, whatever ran in between.
//
// RUN: %check-linux -O0 %s
#include "check.h"

#include <setjmp.h>

static jmp_buf place;

static long same(long value) {
  return value;
}

int main(void) {
  volatile int round = 0;
  long sum;
again:
  sum = same(1000) + same(2000);
  if (round == 1) {
    round = 2;
    longjmp(place, 1);
  }
  sum = same(5) + setjmp(place);
  CHECK(sum == (round == 0 ? 5 : 6));
  if (round == 0) {
    round = 1;
    goto again;
  }
}

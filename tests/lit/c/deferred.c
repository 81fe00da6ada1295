// A deferred block is emitted for leaving and for unwinding, each with its own labels and bounds.
// Clang 22 crashes on the label.
// RUN: %check-itanium -fdefer-ts -fexceptions -pthread %s
#include "check.h"

#include <pthread.h>

static unsigned long seen;

static void *measure(void *unwinds) {
  const int length = unwinds ? 7 : 3;
  _Defer {
    char buffer[length];
    seen = 0;
  again:
    if (++seen < sizeof buffer)
      goto again;
  }
  if (unwinds)
    pthread_exit(0);
  return 0;
}

int main(void) {
  measure(0);
  CHECK(seen == 3);
  pthread_t thread;
  CHECK(pthread_create(&thread, 0, measure, &thread) == 0 && pthread_join(thread, 0) == 0);
  CHECK(seen == 7);
}

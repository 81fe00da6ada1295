// Threads compiled by Tenon and by Clang lose no update of each other's, whatever the object's size.
// RUN: %mix-lp64 %s -Wno-atomic-alignment
#include "check.h"

#include <pthread.h>
#include <stdatomic.h>

enum { STEPS = 20000 };

struct Large {
  long words[5];
};

struct Shared {
  _Atomic int number;
  _Atomic float real;
  _Atomic long double extended;
  _Atomic __int128 wide;
  _Atomic struct Large large;
  _Alignas(8) int shift;
  struct Misaligned {
    int first, second;
  } pair;
};

static void work(struct Shared *shared) {
  for (int step = 0; step < STEPS; ++step) {
    ++shared->number;
    shared->real += 1;
    shared->extended += 1;
    atomic_fetch_add(&shared->wide, 1);

    struct Large seen = shared->large, next;
    do {
      CHECK(seen.words[0] == seen.words[4]);
      next = seen;
      next.words[4] = ++next.words[0];
    } while (!atomic_compare_exchange_weak(&shared->large, &seen, next));

    struct Misaligned pair, following;
    __atomic_load(&shared->pair, &pair, __ATOMIC_RELAXED);
    do
      following = (struct Misaligned){pair.first + 1, pair.second - 1};
    while (!__atomic_compare_exchange(&shared->pair, &pair, &following, 1, 5, 5));
  }
}

void *otherHalf(void *shared);

#if HALF == 1
void *otherHalf(void *shared) {
  work(shared);
  return NULL;
}
#else
int main(void) {
  static struct Shared shared;
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, otherHalf, &shared) == 0);
  work(&shared);
  CHECK(pthread_join(thread, NULL) == 0);
  CHECK(shared.number == 2 * STEPS && shared.real == 2 * STEPS && shared.extended == 2 * STEPS);
  CHECK(shared.wide == 2 * STEPS && shared.pair.second == -2 * STEPS);
  struct Large last = atomic_exchange(&shared.large, (struct Large){});
  CHECK(last.words[4] == 2 * STEPS);
}
#endif

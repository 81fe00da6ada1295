// <threads.h>, and atomics too large for an instruction.
// RUN: %check-windows -Wno-atomic-alignment %s
#include "check.h"

#include <stdatomic.h>
#include <threads.h>

enum { Workers = 4, Rounds = 2000 };

typedef struct {
  long long words[3];
} Large;

static mtx_t mutex;
static cnd_t started;
static tss_t key;
static once_flag once = ONCE_FLAG_INIT;
static int go, total, onceCalls;
static atomic_int destroyed;
static _Atomic Large large;

static void countOnce(void) {
  ++onceCalls;
}
static void destroy(void *value) {
  destroyed += value == &key;
}

static int work(void *argument) {
  call_once(&once, countOnce);
  CHECK(!tss_get(key) && tss_set(key, &key) == thrd_success && tss_get(key) == &key);
  mtx_lock(&mutex);
  while (!go)
    cnd_wait(&started, &mutex);
  mtx_unlock(&mutex);
  for (int round = 0; round < Rounds; ++round) {
    mtx_lock(&mutex);
    ++total;
    mtx_unlock(&mutex);
    Large old = large;
    while (!atomic_compare_exchange_weak(&large, &old, ((Large){{0, 0, old.words[2] + 1}})))
      continue;
  }
  thrd_exit(*(int *)argument);
}

static int findLocked(void *unused) {
  struct timespec past = {1, 0};
  return mtx_trylock(&mutex) == thrd_busy && mtx_timedlock(&mutex, &past) == thrd_timedout;
}

int main(void) {
  mtx_init(&mutex, mtx_timed | mtx_recursive);
  cnd_init(&started);
  CHECK(tss_create(&key, destroy) == thrd_success);

  int answer = 42, result;
  thrd_t threads[Workers], prober;
  for (int index = 0; index < Workers; ++index)
    CHECK(thrd_create(&threads[index], work, &answer) == thrd_success);

  mtx_lock(&mutex);
  CHECK(cnd_timedwait(&started, &mutex, &(struct timespec){1, 0}) == thrd_timedout);
  CHECK(mtx_trylock(&mutex) == thrd_success && mtx_unlock(&mutex) == thrd_success);
  thrd_create(&prober, findLocked, NULL);
  CHECK(!thrd_equal(prober, thrd_current()) && thrd_join(prober, &result) == 0 && result);
  go = 1;
  cnd_broadcast(&started);
  mtx_unlock(&mutex);

  for (int index = 0; index < Workers; ++index)
    CHECK(thrd_join(threads[index], &result) == thrd_success && result == 42);
  CHECK(total == Workers * Rounds && onceCalls == 1 && destroyed == Workers);
  Large final = atomic_exchange(&large, (Large){0});
  CHECK(final.words[2] == Workers * Rounds);
}

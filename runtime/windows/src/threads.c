// C11 threads over Win32.
#include "runtime.h"

#include <threads.h>

typedef struct {
  thrd_start_t function;
  void *argument;
} Start;

static unsigned WINAPI runThread(void *pointer) {
  Start start = *(Start *)pointer;
  free(pointer);
  return (unsigned)start.function(start.argument);
}

int thrd_create(thrd_t *thread, thrd_start_t function, void *argument) {
  Start *start = malloc(sizeof *start);
  if (!start)
    return thrd_nomem;
  *start = (Start){function, argument};
  unsigned id;
  // Suspended, because the new thread may read *thread.
  HANDLE handle = (HANDLE)_beginthreadex(NULL, 0, runThread, start, CREATE_SUSPENDED, &id);
  if (!handle) {
    free(start);
    return thrd_error;
  }
  *thread = (thrd_t){handle, id};
  ResumeThread(handle);
  return thrd_success;
}

thrd_t thrd_current(void) {
  return (thrd_t){NULL, GetCurrentThreadId()};
}
int thrd_equal(thrd_t left, thrd_t right) {
  return left._Id == right._Id;
}
void thrd_exit(int result) {
  _endthreadex((unsigned)result);
  __builtin_unreachable();
}
void thrd_yield(void) {
  SwitchToThread();
}

int thrd_detach(thrd_t thread) {
  return !thread._Handle || CloseHandle(thread._Handle) ? thrd_success : thrd_error;
}

int thrd_join(thrd_t thread, int *result) {
  // A value from thrd_current has no handle.
  HANDLE handle = thread._Handle
                      ? thread._Handle
                      : OpenThread(SYNCHRONIZE | THREAD_QUERY_INFORMATION, FALSE, thread._Id);
  DWORD code;
  if (WaitForSingleObject(handle, INFINITE) != WAIT_OBJECT_0 || !GetExitCodeThread(handle, &code))
    return thrd_error;
  if (result)
    *result = (int)code;
  CloseHandle(handle);
  return thrd_success;
}

/// Rounds up, and stays below INFINITE.
static DWORD toMilliseconds(long long seconds, long long nanoseconds) {
  if (seconds >= INFINITE / 1000 - 1)
    return INFINITE - 1;
  long long total = seconds < 0 ? 0 : seconds * 1000000000 + nanoseconds;
  return total <= 0 ? 0 : (DWORD)((total + 999999) / 1000000);
}

static DWORD millisecondsUntil(const struct timespec *deadline) {
  if (!deadline)
    return INFINITE;
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return toMilliseconds(deadline->tv_sec - now.tv_sec, deadline->tv_nsec - now.tv_nsec);
}

int thrd_sleep(const struct timespec *duration, struct timespec *remaining) {
  Sleep(toMilliseconds(duration->tv_sec, duration->tv_nsec));
  if (remaining)
    *remaining = (struct timespec){0, 0};
  return 0;
}

/// Waits for a wake-up, which may be spurious. False once the deadline has passed.
static bool waitUntil(void **condition, void **lock, const struct timespec *deadline) {
  return SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock,
                                   millisecondsUntil(deadline), 0) ||
         millisecondsUntil(deadline) != 0;
}

int mtx_init(mtx_t *mutex, int type) {
  *mutex = (mtx_t){._Type = type};
  return thrd_success;
}

void mtx_destroy(mtx_t *mutex) {
  (void)mutex;
}

// An SRW lock has no timeout and no recursion, so it only guards the mutex's owner and depth.
int mtx_timedlock(mtx_t *mutex, const struct timespec *deadline) {
  DWORD self = GetCurrentThreadId();
  AcquireSRWLockExclusive((SRWLOCK *)&mutex->_Lock);
  bool reentered = mutex->_Owner == self && (mutex->_Type & mtx_recursive);
  while (!reentered && mutex->_Depth && waitUntil(&mutex->_Released, &mutex->_Lock, deadline))
    continue;
  bool acquired = reentered || !mutex->_Depth;
  if (acquired) {
    mutex->_Owner = self;
    ++mutex->_Depth;
  }
  ReleaseSRWLockExclusive((SRWLOCK *)&mutex->_Lock);
  return acquired ? thrd_success : thrd_timedout;
}

int mtx_lock(mtx_t *mutex) {
  return mtx_timedlock(mutex, NULL);
}

int mtx_trylock(mtx_t *mutex) {
  return mtx_timedlock(mutex, &(struct timespec){0, 0}) == thrd_success ? thrd_success : thrd_busy;
}

int mtx_unlock(mtx_t *mutex) {
  AcquireSRWLockExclusive((SRWLOCK *)&mutex->_Lock);
  if (--mutex->_Depth == 0) {
    mutex->_Owner = 0;
    WakeConditionVariable((CONDITION_VARIABLE *)&mutex->_Released);
  }
  ReleaseSRWLockExclusive((SRWLOCK *)&mutex->_Lock);
  return thrd_success;
}

int cnd_init(cnd_t *condition) {
  *condition = (cnd_t){NULL, NULL};
  return thrd_success;
}

void cnd_destroy(cnd_t *condition) {
  (void)condition;
}

// A waiter holds the condition's lock from before it unlocks the mutex until it sleeps, so a
// wake-up under that lock is never lost.
static int wake(cnd_t *condition, void(WINAPI *wakeWaiters)(CONDITION_VARIABLE *)) {
  AcquireSRWLockExclusive((SRWLOCK *)&condition->_Lock);
  wakeWaiters((CONDITION_VARIABLE *)&condition->_Condition);
  ReleaseSRWLockExclusive((SRWLOCK *)&condition->_Lock);
  return thrd_success;
}

int cnd_signal(cnd_t *condition) {
  return wake(condition, WakeConditionVariable);
}
int cnd_broadcast(cnd_t *condition) {
  return wake(condition, WakeAllConditionVariable);
}

int cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *deadline) {
  AcquireSRWLockExclusive((SRWLOCK *)&condition->_Lock);
  mtx_unlock(mutex);
  bool woken = waitUntil(&condition->_Condition, &condition->_Lock, deadline);
  ReleaseSRWLockExclusive((SRWLOCK *)&condition->_Lock);
  mtx_lock(mutex);
  return woken ? thrd_success : thrd_timedout;
}

int cnd_wait(cnd_t *condition, mtx_t *mutex) {
  return cnd_timedwait(condition, mutex, NULL);
}

// FlsFree would run the destructor for every thread's value, which tss_delete must not do. So
// each value is kept with its key, and the callback looks the destructor up.
enum { KeyLimit = 4096 };
static tss_dtor_t destructors[KeyLimit];

typedef struct {
  tss_t key;
  void *value;
} Stored;

static void WINAPI destroyStored(void *pointer) {
  if (!pointer)
    return;
  Stored stored = *(Stored *)pointer;
  FlsSetValue(stored.key, NULL);
  free(pointer);
  if (stored.value && destructors[stored.key])
    destructors[stored.key](stored.value);
}

int tss_create(tss_t *key, tss_dtor_t destructor) {
  *key = FlsAlloc(destroyStored);
  if (*key >= KeyLimit)
    return thrd_error;
  destructors[*key] = destructor;
  return thrd_success;
}

void tss_delete(tss_t key) {
  destructors[key] = NULL;
  FlsFree(key);
}

void *tss_get(tss_t key) {
  Stored *stored = FlsGetValue(key);
  return stored ? stored->value : NULL;
}

int tss_set(tss_t key, void *value) {
  Stored *stored = FlsGetValue(key);
  if (!stored)
    stored = malloc(sizeof *stored);
  if (!stored)
    return thrd_error;
  *stored = (Stored){key, value};
  return FlsSetValue(key, stored) ? thrd_success : thrd_error;
}

void call_once(once_flag *flag, void (*function)(void)) {
  BOOL pending;
  InitOnceBeginInitialize((INIT_ONCE *)flag, 0, &pending, NULL);
  if (pending) {
    function();
    InitOnceComplete((INIT_ONCE *)flag, 0, NULL);
  }
}

// Thread-safe initialisation of local statics.
//
// A guard is 0 before initialisation, -1 during it, and afterwards the epoch at which it ended.
// Epochs count up from INT_MIN. Compiled code calls the header only if the guard is greater than
// its thread's epoch, so a thread takes the lock just once for each initialisation it has not seen.
#include "runtime.h"

#include <limits.h>

enum { Uninitialized = 0, Initializing = -1 };

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE settled = CONDITION_VARIABLE_INIT;

int _Init_global_epoch = INT_MIN;
_Thread_local int _Init_thread_epoch = INT_MIN;

// The caller runs the initialiser if it then finds the guard at -1.
void _Init_thread_header(volatile int *guard) {
  AcquireSRWLockExclusive(&lock);
  while (*guard == Initializing)
    SleepConditionVariableSRW(&settled, &lock, INFINITE, 0);
  if (*guard == Uninitialized)
    *guard = Initializing;
  else
    _Init_thread_epoch = _Init_global_epoch;
  ReleaseSRWLockExclusive(&lock);
}

void _Init_thread_footer(volatile int *guard) {
  AcquireSRWLockExclusive(&lock);
  *guard = _Init_thread_epoch = ++_Init_global_epoch;
  ReleaseSRWLockExclusive(&lock);
  WakeAllConditionVariable(&settled);
}

void _Init_thread_abort(volatile int *guard) {
  AcquireSRWLockExclusive(&lock);
  *guard = Uninitialized;
  ReleaseSRWLockExclusive(&lock);
  WakeAllConditionVariable(&settled);
}

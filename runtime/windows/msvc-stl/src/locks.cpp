// std::shared_mutex, sleeping, and what std::call_once does if Windows fails it.
#include "support.h"

extern "C" {

void _Smtx_lock_exclusive(SRWLOCK *lock) {
  AcquireSRWLockExclusive(lock);
}

void _Smtx_lock_shared(SRWLOCK *lock) {
  AcquireSRWLockShared(lock);
}

int _Smtx_try_lock_exclusive(SRWLOCK *lock) {
  return TryAcquireSRWLockExclusive(lock);
}

int _Smtx_try_lock_shared(SRWLOCK *lock) {
  return TryAcquireSRWLockShared(lock);
}

void _Smtx_unlock_exclusive(SRWLOCK *lock) {
  ReleaseSRWLockExclusive(lock);
}

void _Smtx_unlock_shared(SRWLOCK *lock) {
  ReleaseSRWLockShared(lock);
}

void __stdcall _Thrd_sleep_for(DWORD milliseconds) {
  Sleep(milliseconds);
}

[[noreturn]] void __stdcall __std_init_once_link_alternate_names_and_abort() {
  abort();
}
}

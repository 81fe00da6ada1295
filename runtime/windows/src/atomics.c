// Atomic operations on objects too large or misaligned for an instruction.
#include "runtime.h"

#include <string.h>

// The names are builtins, which C cannot define directly.
#define NAMED(symbol) __asm__(SYMBOL_PREFIX symbol) __attribute__((weak))
void atomicLoad(size_t, void *, void *, int) NAMED("__atomic_load");
void atomicStore(size_t, void *, void *, int) NAMED("__atomic_store");
void atomicExchange(size_t, void *, void *, void *, int) NAMED("__atomic_exchange");
bool atomicCompareExchange(size_t, void *, void *, void *, int, int)
    NAMED("__atomic_compare_exchange");
bool atomicIsLockFree(size_t, const void *) NAMED("__atomic_is_lock_free");

static SRWLOCK *acquire(const void *object) {
  SRWLOCK *lock = __tenon_lock_of(object);
  AcquireSRWLockExclusive(lock);
  return lock;
}

void atomicLoad(size_t size, void *object, void *result, int order) {
  (void)order;
  SRWLOCK *lock = acquire(object);
  memcpy(result, object, size);
  ReleaseSRWLockExclusive(lock);
}

void atomicStore(size_t size, void *object, void *value, int order) {
  (void)order;
  SRWLOCK *lock = acquire(object);
  memcpy(object, value, size);
  ReleaseSRWLockExclusive(lock);
}

// Byte by byte, because `value` and `previous` may be the same buffer.
void atomicExchange(size_t size, void *object, void *value, void *previous, int order) {
  (void)order;
  SRWLOCK *lock = acquire(object);
  for (size_t index = 0; index < size; ++index) {
    char old = ((char *)object)[index];
    ((char *)object)[index] = ((char *)value)[index];
    ((char *)previous)[index] = old;
  }
  ReleaseSRWLockExclusive(lock);
}

bool atomicCompareExchange(size_t size, void *object, void *expected, void *desired, int success,
                           int failure) {
  (void)success, (void)failure;
  SRWLOCK *lock = acquire(object);
  bool equal = memcmp(object, expected, size) == 0;
  if (equal)
    memcpy(object, desired, size);
  else
    memcpy(expected, object, size);
  ReleaseSRWLockExclusive(lock);
  return equal;
}

bool atomicIsLockFree(size_t size, const void *object) {
  bool hasInstruction = size == 1 || size == 2 || size == 4 || size == 8;
  return hasInstruction && (UINT_PTR)object % size == 0;
}

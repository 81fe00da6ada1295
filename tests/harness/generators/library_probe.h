// The checks that a generated library and its program share. Every version of the library has them.
#pragma once
#include <stdbool.h>

#ifndef _WIN32
#define PROBE_API __attribute__((visibility("default")))
#elif defined BUILDING_LIBRARY
#define PROBE_API __declspec(dllexport)
#else
#define PROBE_API __declspec(dllimport)
#endif

typedef __SIZE_TYPE__ ProbeSize;

#ifdef __cplusplus
extern "C" {
#endif

PROBE_API void probe_check(bool holds, const char *file, int line);
/// Dirty memory that is followed by a guard, and is aligned no better than it must be.
PROBE_API void *probe_allocate(ProbeSize size, ProbeSize alignment);
PROBE_API bool probe_has_allocated(const void *block, ProbeSize size);
PROBE_API bool probe_is_aligned(const void *address, ProbeSize alignment);
PROBE_API void probe_wipe(void *address, ProbeSize size);
/// Adds to one of the counters of calls and of living objects, and returns the sum.
PROBE_API int probe_count(int key, int amount);
/// Checks the guards, prints "passed" and exits.
PROBE_API void probe_finish(void);

#ifdef __cplusplus
}

struct ProbePlace {
  ProbeSize alignment;
};
inline void *operator new(ProbeSize size, ProbePlace place) {
  return probe_allocate(size, place.alignment);
}
#define PROBE_NEW(T) ::new (ProbePlace{alignof(T)}) T
#else
#define PROBE_NEW(T) (T *)probe_allocate(sizeof(T), _Alignof(T))
#endif

#define CHECK(condition) probe_check(condition, __FILE__, __LINE__)

// C11 threads.
#pragma once

#include <time.h>

#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define thread_local _Thread_local
#endif

#define ONCE_FLAG_INIT {0}
#define TSS_DTOR_ITERATIONS 1

_CRT_BEGIN_C_HEADER
enum { thrd_success, thrd_nomem, thrd_timedout, thrd_busy, thrd_error };
enum { mtx_plain = 0, mtx_recursive = 1, mtx_timed = 2 };

typedef struct {
  void *_Handle;
  unsigned long _Id;
} thrd_t;

typedef struct {
  void *_Lock;
  void *_Released;
  unsigned long _Owner;
  unsigned _Depth;
  int _Type;
} mtx_t;

typedef struct {
  void *_Condition;
  void *_Lock;
} cnd_t;

typedef struct {
  void *_State;
} once_flag;

typedef unsigned long tss_t;
typedef int(__cdecl *thrd_start_t)(void *);
typedef void(__cdecl *tss_dtor_t)(void *);

int __cdecl thrd_create(thrd_t *, thrd_start_t, void *);
thrd_t __cdecl thrd_current(void);
int __cdecl thrd_detach(thrd_t);
int __cdecl thrd_equal(thrd_t, thrd_t);
__declspec(noreturn) void __cdecl thrd_exit(int);
int __cdecl thrd_join(thrd_t, int *);
int __cdecl thrd_sleep(const struct timespec *, struct timespec *);
void __cdecl thrd_yield(void);

int __cdecl mtx_init(mtx_t *, int);
void __cdecl mtx_destroy(mtx_t *);
int __cdecl mtx_lock(mtx_t *);
int __cdecl mtx_timedlock(mtx_t *, const struct timespec *);
int __cdecl mtx_trylock(mtx_t *);
int __cdecl mtx_unlock(mtx_t *);

int __cdecl cnd_init(cnd_t *);
void __cdecl cnd_destroy(cnd_t *);
int __cdecl cnd_broadcast(cnd_t *);
int __cdecl cnd_signal(cnd_t *);
int __cdecl cnd_timedwait(cnd_t *, mtx_t *, const struct timespec *);
int __cdecl cnd_wait(cnd_t *, mtx_t *);

int __cdecl tss_create(tss_t *, tss_dtor_t);
void __cdecl tss_delete(tss_t);
void *__cdecl tss_get(tss_t);
int __cdecl tss_set(tss_t, void *);

void __cdecl call_once(once_flag *, void(__cdecl *)(void));
_CRT_END_C_HEADER

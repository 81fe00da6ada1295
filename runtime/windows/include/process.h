// Processes and threads.
#pragma once

#include <corecrt_startup.h>
#include <corecrt_wprocess.h>

#define _P_WAIT 0
#define _P_NOWAIT 1
#define _P_OVERLAY 2
#define _OLD_P_OVERLAY 2
#define _P_NOWAITO 3
#define _P_DETACH 4
#define _WAIT_CHILD 0
#define _WAIT_GRANDCHILD 1

_CRT_BEGIN_C_HEADER
// This process
typedef void(__stdcall *_tls_callback_type)(void *, unsigned long, void *);
int __cdecl _getpid(void);
__declspec(noreturn) void __cdecl abort(void);
__declspec(noreturn) void __cdecl exit(int);
__declspec(noreturn) void __cdecl _exit(int);
__declspec(noreturn) void __cdecl _Exit(int);
__declspec(noreturn) void __cdecl quick_exit(int);
void __cdecl _cexit(void);
void __cdecl _c_exit(void);
void __cdecl _register_thread_local_exe_atexit_callback(_tls_callback_type);
intptr_t __cdecl _loaddll(char *);
int __cdecl _unloaddll(intptr_t);

// Threads
typedef void(__cdecl *_beginthread_proc_type)(void *);
typedef unsigned(__stdcall *_beginthreadex_proc_type)(void *);
uintptr_t __cdecl _beginthread(_beginthread_proc_type, unsigned, void *);
uintptr_t __cdecl _beginthreadex(void *, unsigned, _beginthreadex_proc_type, void *, unsigned,
                                 unsigned *);
void __cdecl _endthread(void);
void __cdecl _endthreadex(unsigned);

// Other programs
int __cdecl system(const char *);
intptr_t __cdecl _cwait(int *, intptr_t, int);
intptr_t __cdecl _execl(const char *, const char *, ...);
intptr_t __cdecl _execle(const char *, const char *, ...);
intptr_t __cdecl _execlp(const char *, const char *, ...);
intptr_t __cdecl _execlpe(const char *, const char *, ...);
intptr_t __cdecl _execv(const char *, const char *const *);
intptr_t __cdecl _execvp(const char *, const char *const *);
intptr_t __cdecl _execve(const char *, const char *const *, const char *const *);
intptr_t __cdecl _execvpe(const char *, const char *const *, const char *const *);
intptr_t __cdecl _spawnl(int, const char *, const char *, ...);
intptr_t __cdecl _spawnle(int, const char *, const char *, ...);
intptr_t __cdecl _spawnlp(int, const char *, const char *, ...);
intptr_t __cdecl _spawnlpe(int, const char *, const char *, ...);
intptr_t __cdecl _spawnv(int, const char *, const char *const *);
intptr_t __cdecl _spawnvp(int, const char *, const char *const *);
intptr_t __cdecl _spawnve(int, const char *, const char *const *, const char *const *);
intptr_t __cdecl _spawnvpe(int, const char *, const char *const *, const char *const *);

#if _CRT_INTERNAL_NONSTDC_NAMES
#define P_WAIT _P_WAIT
#define P_NOWAIT _P_NOWAIT
#define P_OVERLAY _P_OVERLAY
#define OLD_P_OVERLAY _OLD_P_OVERLAY
#define P_NOWAITO _P_NOWAITO
#define P_DETACH _P_DETACH
#define WAIT_CHILD _WAIT_CHILD
#define WAIT_GRANDCHILD _WAIT_GRANDCHILD
intptr_t __cdecl cwait(int *, intptr_t, int);
intptr_t __cdecl execl(const char *, const char *, ...);
intptr_t __cdecl execle(const char *, const char *, ...);
intptr_t __cdecl execlp(const char *, const char *, ...);
intptr_t __cdecl execlpe(const char *, const char *, ...);
intptr_t __cdecl execv(const char *, const char *const *);
intptr_t __cdecl execve(const char *, const char *const *, const char *const *);
intptr_t __cdecl execvp(const char *, const char *const *);
intptr_t __cdecl execvpe(const char *, const char *const *, const char *const *);
int __cdecl getpid(void);
intptr_t __cdecl spawnl(int, const char *, const char *, ...);
intptr_t __cdecl spawnle(int, const char *, const char *, ...);
intptr_t __cdecl spawnlp(int, const char *, const char *, ...);
intptr_t __cdecl spawnlpe(int, const char *, const char *, ...);
intptr_t __cdecl spawnv(int, const char *, const char *const *);
intptr_t __cdecl spawnve(int, const char *, const char *const *, const char *const *);
intptr_t __cdecl spawnvp(int, const char *, const char *const *);
intptr_t __cdecl spawnvpe(int, const char *, const char *const *, const char *const *);
#endif
_CRT_END_C_HEADER

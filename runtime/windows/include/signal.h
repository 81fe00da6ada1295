// Signals.
#pragma once

#include <corecrt.h>

#define SIGINT 2
#define SIGILL 4
#define SIGABRT_COMPAT 6
#define SIGFPE 8
#define SIGSEGV 11
#define SIGTERM 15
#define SIGBREAK 21
#define SIGABRT 22
#define NSIG 23

#define SIG_DFL ((_crt_signal_t)0)
#define SIG_IGN ((_crt_signal_t)1)
#define SIG_GET ((_crt_signal_t)2)
#define SIG_SGE ((_crt_signal_t)3)
#define SIG_ACK ((_crt_signal_t)4)
#define SIG_ERR ((_crt_signal_t) - 1)

_CRT_BEGIN_C_HEADER
typedef int sig_atomic_t;
typedef void(__cdecl *_crt_signal_t)(int);

_crt_signal_t __cdecl signal(int, _crt_signal_t);
int __cdecl raise(int);
void **__cdecl __pxcptinfoptrs(void);
#define _pxcptinfoptrs (*__pxcptinfoptrs())
_CRT_END_C_HEADER

// The floating-point environment, with the UCRT's values and layout.
#pragma once

#include <float.h>
#include <vcruntime.h>

#define FE_TONEAREST 0x000
#define FE_DOWNWARD 0x100
#define FE_UPWARD 0x200
#define FE_TOWARDZERO 0x300
#define FE_ROUND_MASK 0x300

#define FE_INEXACT 0x01
#define FE_UNDERFLOW 0x02
#define FE_OVERFLOW 0x04
#define FE_DIVBYZERO 0x08
#define FE_INVALID 0x10
#define FE_ALL_EXCEPT 0x1f

_CRT_BEGIN_C_HEADER
typedef unsigned long fexcept_t;
typedef struct fenv_t {
  unsigned long _Fe_ctl;
  unsigned long _Fe_stat;
} fenv_t;

extern const fenv_t _Fenv1;
#define FE_DFL_ENV (&_Fenv1)

int __cdecl feclearexcept(int);
int __cdecl fegetenv(fenv_t *);
int __cdecl fegetexceptflag(fexcept_t *, int);
int __cdecl fegetround(void);
int __cdecl feholdexcept(fenv_t *);
int __cdecl feraiseexcept(int);
int __cdecl fesetenv(const fenv_t *);
int __cdecl fesetexceptflag(const fexcept_t *, int);
int __cdecl fesetround(int);
int __cdecl fetestexcept(int);
int __cdecl feupdateenv(const fenv_t *);
_CRT_END_C_HEADER

// The UCRT's mathematics.
#pragma once
#define _INC_MATH

#include <corecrt.h>

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define _HUGE HUGE_VAL
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VALL __builtin_huge_vall()
#undef INFINITY
#undef NAN
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define FP_SUBNORMAL (-2)
#define FP_NORMAL (-1)
#define FP_ZERO 0
#define FP_INFINITE 1
#define FP_NAN 2

// The kinds of error that _matherr is told of.
#define _DOMAIN 1
#define _SING 2
#define _OVERFLOW 3
#define _UNDERFLOW 4
#define _TLOSS 5
#define _PLOSS 6

// The results of _dtest and its kin.
#define _DENORM FP_SUBNORMAL
#define _FINITE FP_NORMAL
#define _INFCODE FP_INFINITE
#define _NANCODE FP_NAN

#define FP_ILOGB0 (-0x7fffffff - 1)
#define FP_ILOGBNAN 0x7fffffff

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling (MATH_ERRNO | MATH_ERREXCEPT)

// Declares the three precisions of a function; `signature` makes one declaration.
#define __MATH_FAMILY(signature, name)                                                             \
  signature(double, name);                                                                         \
  signature(float, name##f);                                                                       \
  signature(long double, name##l)
#define __MATH_UNARY(T, name) T __cdecl name(T)
#define __MATH_BINARY(T, name) T __cdecl name(T, T)
#define __MATH_TERNARY(T, name) T __cdecl name(T, T, T)
#define __MATH_TO_INT(T, name) int __cdecl name(T)
#define __MATH_TO_LONG(T, name) long __cdecl name(T)
#define __MATH_TO_LONG_LONG(T, name) long long __cdecl name(T)
#define __MATH_SCALE(T, name) T __cdecl name(T, int)
#define __MATH_SCALE_LONG(T, name) T __cdecl name(T, long)
#define __MATH_EXPONENT(T, name) T __cdecl name(T, int *)
#define __MATH_FRACTION(T, name) T __cdecl name(T, T *)
#define __MATH_QUOTIENT(T, name) T __cdecl name(T, T, int *)
#define __MATH_TOWARD(T, name) T __cdecl name(T, long double)
#define __MATH_FROM_TEXT(T, name) T __cdecl name(const char *)

_CRT_BEGIN_C_HEADER

__MATH_FAMILY(__MATH_UNARY, acos);
__MATH_FAMILY(__MATH_UNARY, acosh);
__MATH_FAMILY(__MATH_UNARY, asin);
__MATH_FAMILY(__MATH_UNARY, asinh);
__MATH_FAMILY(__MATH_UNARY, atan);
__MATH_FAMILY(__MATH_UNARY, atanh);
__MATH_FAMILY(__MATH_UNARY, cbrt);
__MATH_FAMILY(__MATH_UNARY, ceil);
__MATH_FAMILY(__MATH_UNARY, cos);
__MATH_FAMILY(__MATH_UNARY, cosh);
__MATH_FAMILY(__MATH_UNARY, erf);
__MATH_FAMILY(__MATH_UNARY, erfc);
__MATH_FAMILY(__MATH_UNARY, exp);
__MATH_FAMILY(__MATH_UNARY, exp2);
__MATH_FAMILY(__MATH_UNARY, expm1);
__MATH_FAMILY(__MATH_UNARY, fabs);
__MATH_FAMILY(__MATH_UNARY, floor);
__MATH_FAMILY(__MATH_UNARY, lgamma);
__MATH_FAMILY(__MATH_UNARY, log);
__MATH_FAMILY(__MATH_UNARY, log10);
__MATH_FAMILY(__MATH_UNARY, log1p);
__MATH_FAMILY(__MATH_UNARY, log2);
__MATH_FAMILY(__MATH_UNARY, logb);
__MATH_FAMILY(__MATH_UNARY, nearbyint);
__MATH_FAMILY(__MATH_UNARY, rint);
__MATH_FAMILY(__MATH_UNARY, round);
__MATH_FAMILY(__MATH_UNARY, sin);
__MATH_FAMILY(__MATH_UNARY, sinh);
__MATH_FAMILY(__MATH_UNARY, sqrt);
__MATH_FAMILY(__MATH_UNARY, tan);
__MATH_FAMILY(__MATH_UNARY, tanh);
__MATH_FAMILY(__MATH_UNARY, tgamma);
__MATH_FAMILY(__MATH_UNARY, trunc);
__MATH_FAMILY(__MATH_UNARY, _chgsign);
__MATH_FAMILY(__MATH_BINARY, atan2);
__MATH_FAMILY(__MATH_BINARY, copysign);
__MATH_FAMILY(__MATH_BINARY, fdim);
__MATH_FAMILY(__MATH_BINARY, fmax);
__MATH_FAMILY(__MATH_BINARY, fmin);
__MATH_FAMILY(__MATH_BINARY, fmod);
__MATH_FAMILY(__MATH_BINARY, hypot);
__MATH_FAMILY(__MATH_BINARY, nextafter);
__MATH_FAMILY(__MATH_BINARY, pow);
__MATH_FAMILY(__MATH_BINARY, remainder);
__MATH_FAMILY(__MATH_BINARY, _copysign);
__MATH_FAMILY(__MATH_BINARY, _hypot);
__MATH_FAMILY(__MATH_TERNARY, fma);
__MATH_FAMILY(__MATH_TO_INT, ilogb);
__MATH_FAMILY(__MATH_TO_LONG, lrint);
__MATH_FAMILY(__MATH_TO_LONG, lround);
__MATH_FAMILY(__MATH_TO_LONG_LONG, llrint);
__MATH_FAMILY(__MATH_TO_LONG_LONG, llround);
__MATH_FAMILY(__MATH_SCALE, ldexp);
__MATH_FAMILY(__MATH_SCALE, scalbn);
__MATH_FAMILY(__MATH_SCALE_LONG, scalbln);
__MATH_FAMILY(__MATH_EXPONENT, frexp);
__MATH_FAMILY(__MATH_FRACTION, modf);
__MATH_FAMILY(__MATH_QUOTIENT, remquo);
__MATH_FAMILY(__MATH_TOWARD, nexttoward);
__MATH_FAMILY(__MATH_FROM_TEXT, nan);

int __cdecl abs(int);
long __cdecl labs(long);
long long __cdecl llabs(long long);
double __cdecl atof(const char *);
double __cdecl _atof_l(const char *, _locale_t);

struct _exception {
  int type;
  char *name;
  double arg1, arg2, retval;
};
int __cdecl _matherr(struct _exception *);

#ifndef _COMPLEX_DEFINED
#define _COMPLEX_DEFINED
struct _complex {
  double x, y;
};
#endif
double __cdecl _cabs(struct _complex);

double __cdecl _j0(double);
double __cdecl _j1(double);
double __cdecl _jn(int, double);
double __cdecl _y0(double);
double __cdecl _y1(double);
double __cdecl _yn(int, double);
short __cdecl _dclass(double);
short __cdecl _fdclass(float);
short __cdecl _ldclass(long double);
short __cdecl _dtest(double *);
short __cdecl _fdtest(float *);
short __cdecl _ldtest(long double *);
int __cdecl _dsign(double);
int __cdecl _fdsign(float);
int __cdecl _ldsign(long double);
int __cdecl _dpcomp(double, double);
int __cdecl _fdpcomp(float, float);
int __cdecl _ldpcomp(long double, long double);
int __cdecl _finite(double);
int __cdecl _fpclass(double);
int __cdecl _isnan(double);
double __cdecl _logb(double);
double __cdecl _nextafter(double, double);
double __cdecl _scalb(double, long);
#ifdef _WIN64
int __cdecl _finitef(float);
int __cdecl _fpclassf(float);
int __cdecl _isnanf(float);
float __cdecl _logbf(float);
float __cdecl _nextafterf(float, float);
float __cdecl _scalbf(float, long);
int __cdecl _get_FMA3_enable(void);
int __cdecl _set_FMA3_enable(int);
#else
int __cdecl _set_SSE2_enable(int);
#endif

#if _CRT_INTERNAL_NONSTDC_NAMES
#define DOMAIN _DOMAIN
#define SING _SING
#define OVERFLOW _OVERFLOW
#define UNDERFLOW _UNDERFLOW
#define TLOSS _TLOSS
#define PLOSS _PLOSS
#define HUGE _HUGE
#define matherr _matherr
double __cdecl j0(double);
double __cdecl j1(double);
double __cdecl jn(int, double);
double __cdecl y0(double);
double __cdecl y1(double);
double __cdecl yn(int, double);
#endif

_CRT_END_C_HEADER

#define __MATH_CLASSIFY(x)                                                                         \
  __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)

#ifdef __cplusplus

// libc++ leaves these to the C library on this target. Adding 0.0f makes an integer a real.
#define __MATH_OVERLOADS(T)                                                                        \
  inline int fpclassify(T _X) _CRT_NOEXCEPT {                                                      \
    return __MATH_CLASSIFY(_X);                                                                    \
  }                                                                                                \
  inline bool signbit(T _X) _CRT_NOEXCEPT {                                                        \
    return __builtin_signbit(_X);                                                                  \
  }
#define __MATH_PREDICATE(name)                                                                     \
  template <class _T> inline bool name(_T _X) _CRT_NOEXCEPT {                                      \
    return __builtin_##name(_X + 0.0f);                                                            \
  }
#define __MATH_COMPARISON(name)                                                                    \
  template <class _T, class _U> inline bool name(_T _X, _U _Y) _CRT_NOEXCEPT {                     \
    return __builtin_##name(static_cast<double>(_X), static_cast<double>(_Y));                     \
  }

extern "C++" {
__MATH_OVERLOADS(float)
__MATH_OVERLOADS(double)
__MATH_OVERLOADS(long double)
__MATH_PREDICATE(isfinite)
__MATH_PREDICATE(isinf)
__MATH_PREDICATE(isnan)
__MATH_PREDICATE(isnormal)
__MATH_COMPARISON(isgreater)
__MATH_COMPARISON(isgreaterequal)
__MATH_COMPARISON(isless)
__MATH_COMPARISON(islessequal)
__MATH_COMPARISON(islessgreater)
__MATH_COMPARISON(isunordered)
}

#else

#define fpclassify(x) __MATH_CLASSIFY(x)
#define signbit(x) __builtin_signbit(x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

#endif

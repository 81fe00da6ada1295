// Complex numbers. Microsoft's types are C's own here, which have the same layout and registers.
#pragma once

#if defined(__cplusplus) && !defined(_CRT_USE_C_COMPLEX_H)
#include <ccomplex>
#else
#include <corecrt.h>

#ifndef __cplusplus
#undef complex
#define complex _Complex
#endif
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I
#define CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#define CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define CMPLXL(real, imaginary) __builtin_complex((long double)(real), (long double)(imaginary))

// Declares the functions of one precision. `end` ends the names of ISO C, and `start` starts
// Microsoft's.
#define __COMPLEX_FUNCTIONS(Complex, Real, end, start)                                             \
  Real __cdecl cabs##end(Complex);                                                                 \
  Real __cdecl carg##end(Complex);                                                                 \
  Real __cdecl cimag##end(Complex);                                                                \
  Real __cdecl creal##end(Complex);                                                                \
  Real __cdecl norm##end(Complex);                                                                 \
  Complex __cdecl cacos##end(Complex);                                                             \
  Complex __cdecl cacosh##end(Complex);                                                            \
  Complex __cdecl casin##end(Complex);                                                             \
  Complex __cdecl casinh##end(Complex);                                                            \
  Complex __cdecl catan##end(Complex);                                                             \
  Complex __cdecl catanh##end(Complex);                                                            \
  Complex __cdecl ccos##end(Complex);                                                              \
  Complex __cdecl ccosh##end(Complex);                                                             \
  Complex __cdecl cexp##end(Complex);                                                              \
  Complex __cdecl clog##end(Complex);                                                              \
  Complex __cdecl clog10##end(Complex);                                                            \
  Complex __cdecl conj##end(Complex);                                                              \
  Complex __cdecl cpow##end(Complex, Complex);                                                     \
  Complex __cdecl cproj##end(Complex);                                                             \
  Complex __cdecl csin##end(Complex);                                                              \
  Complex __cdecl csinh##end(Complex);                                                             \
  Complex __cdecl csqrt##end(Complex);                                                             \
  Complex __cdecl ctan##end(Complex);                                                              \
  Complex __cdecl ctanh##end(Complex);                                                             \
  Complex __cdecl start##build(Real, Real);                                                        \
  Complex __cdecl start##mulcc(Complex, Complex);                                                  \
  Complex __cdecl start##mulcr(Complex, Real)

_CRT_BEGIN_C_HEADER
typedef double _Complex _Dcomplex;
typedef float _Complex _Fcomplex;
typedef long double _Complex _Lcomplex;

__COMPLEX_FUNCTIONS(_Dcomplex, double, , _C);
__COMPLEX_FUNCTIONS(_Fcomplex, float, f, _FC);
__COMPLEX_FUNCTIONS(_Lcomplex, long double, l, _LC);
_CRT_END_C_HEADER
#endif

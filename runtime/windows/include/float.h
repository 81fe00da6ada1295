// The compiler's limits of floating-point types, and control of the floating-point unit.
#ifndef _INC_FLOAT
#define _INC_FLOAT

#include_next <float.h>

#include <corecrt.h>

#define _FLT_RADIX 2
#define _DBL_RADIX 2
#define _LDBL_RADIX 2
#define _DBL_ROUNDS 1
#define _LDBL_ROUNDS 1
#define _FLT_ROUNDS FLT_ROUNDS
#define FLT_GUARD 0
#define FLT_NORMALIZE 0

// The status word
#define _SW_INEXACT 0x00000001
#define _SW_UNDERFLOW 0x00000002
#define _SW_OVERFLOW 0x00000004
#define _SW_ZERODIVIDE 0x00000008
#define _SW_INVALID 0x00000010
#define _SW_UNEMULATED 0x00000040
#define _SW_SQRTNEG 0x00000080
#define _SW_STACKOVERFLOW 0x00000200
#define _SW_STACKUNDERFLOW 0x00000400
#define _SW_DENORMAL 0x00080000

// The control word. Each _MCW_ mask is followed by the values of its field.
#define _MCW_EM 0x0008001f
#define _EM_INEXACT 0x00000001
#define _EM_UNDERFLOW 0x00000002
#define _EM_OVERFLOW 0x00000004
#define _EM_ZERODIVIDE 0x00000008
#define _EM_INVALID 0x00000010
#define _EM_DENORMAL 0x00080000
#define _MCW_RC 0x00000300
#define _RC_NEAR 0x00000000
#define _RC_DOWN 0x00000100
#define _RC_UP 0x00000200
#define _RC_CHOP 0x00000300
#define _MCW_PC 0x00030000
#define _PC_64 0x00000000
#define _PC_53 0x00010000
#define _PC_24 0x00020000
#define _MCW_IC 0x00040000
#define _IC_PROJECTIVE 0x00000000
#define _IC_AFFINE 0x00040000
#define _MCW_DN 0x03000000
#define _DN_SAVE 0x00000000
#define _DN_FLUSH 0x01000000
#define _DN_FLUSH_OPERANDS_SAVE_RESULTS 0x02000000
#define _DN_SAVE_OPERANDS_FLUSH_RESULTS 0x03000000
#define _EM_AMBIGUOUS 0x80000000
#ifdef _WIN64
#define _CW_DEFAULT (_RC_NEAR | _MCW_EM)
#else
#define _CW_DEFAULT (_RC_NEAR | _PC_53 | _MCW_EM)
#endif

// The causes of SIGFPE
#define _FPE_INVALID 0x81
#define _FPE_DENORMAL 0x82
#define _FPE_ZERODIVIDE 0x83
#define _FPE_OVERFLOW 0x84
#define _FPE_UNDERFLOW 0x85
#define _FPE_INEXACT 0x86
#define _FPE_UNEMULATED 0x87
#define _FPE_SQRTNEG 0x88
#define _FPE_STACKOVERFLOW 0x8a
#define _FPE_STACKUNDERFLOW 0x8b
#define _FPE_EXPLICITGEN 0x8c
#define _FPE_MULTIPLE_TRAPS 0x8d
#define _FPE_MULTIPLE_FAULTS 0x8e

// The results of _fpclass
#define _FPCLASS_SNAN 0x0001
#define _FPCLASS_QNAN 0x0002
#define _FPCLASS_NINF 0x0004
#define _FPCLASS_NN 0x0008
#define _FPCLASS_ND 0x0010
#define _FPCLASS_NZ 0x0020
#define _FPCLASS_PZ 0x0040
#define _FPCLASS_PD 0x0080
#define _FPCLASS_PN 0x0100
#define _FPCLASS_PINF 0x0200

_CRT_BEGIN_C_HEADER
unsigned __cdecl _clearfp(void);
unsigned __cdecl _statusfp(void);
unsigned __cdecl _control87(unsigned, unsigned);
unsigned __cdecl _controlfp(unsigned, unsigned);
errno_t __cdecl _controlfp_s(unsigned *, unsigned, unsigned);
void __cdecl _set_controlfp(unsigned, unsigned);
void __cdecl _fpreset(void);
int __cdecl __fpe_flt_rounds(void);
int *__cdecl __fpecode(void);
#define _fpecode (*__fpecode())
#define _clear87 _clearfp
#define _status87 _statusfp
#ifndef _WIN64
void __cdecl _statusfp2(unsigned *, unsigned *);
int __cdecl __control87_2(unsigned, unsigned, unsigned *, unsigned *);
#endif

double __cdecl _chgsign(double);
double __cdecl _logb(double);
double __cdecl _copysign(double, double);
double __cdecl _nextafter(double, double);
double __cdecl _scalb(double, long);
int __cdecl _finite(double);
int __cdecl _fpclass(double);
int __cdecl _isnan(double);
#ifdef _WIN64
float __cdecl _scalbf(float, long);
int __cdecl _fpclassf(float);
#endif

#if _CRT_INTERNAL_NONSTDC_NAMES
#define clear87 _clear87
#define status87 _status87
#define control87 _control87
#define DBL_RADIX _DBL_RADIX
#define DBL_ROUNDS _DBL_ROUNDS
#define LDBL_RADIX _LDBL_RADIX
#define LDBL_ROUNDS _LDBL_ROUNDS
#define CW_DEFAULT _CW_DEFAULT
#define MCW_EM _MCW_EM
#define MCW_RC _MCW_RC
#define MCW_PC _MCW_PC
#define MCW_IC _MCW_IC
#define EM_INEXACT _EM_INEXACT
#define EM_UNDERFLOW _EM_UNDERFLOW
#define EM_OVERFLOW _EM_OVERFLOW
#define EM_ZERODIVIDE _EM_ZERODIVIDE
#define EM_INVALID _EM_INVALID
#define EM_DENORMAL _EM_DENORMAL
#define EM_AMBIGUOUS _EM_AMBIGUOUS
#define RC_NEAR _RC_NEAR
#define RC_DOWN _RC_DOWN
#define RC_UP _RC_UP
#define RC_CHOP _RC_CHOP
#define PC_64 _PC_64
#define PC_53 _PC_53
#define PC_24 _PC_24
#define IC_PROJECTIVE _IC_PROJECTIVE
#define IC_AFFINE _IC_AFFINE
#define SW_INEXACT _SW_INEXACT
#define SW_UNDERFLOW _SW_UNDERFLOW
#define SW_OVERFLOW _SW_OVERFLOW
#define SW_ZERODIVIDE _SW_ZERODIVIDE
#define SW_INVALID _SW_INVALID
#define SW_DENORMAL _SW_DENORMAL
#define FPE_INVALID _FPE_INVALID
#define FPE_DENORMAL _FPE_DENORMAL
#define FPE_ZERODIVIDE _FPE_ZERODIVIDE
#define FPE_OVERFLOW _FPE_OVERFLOW
#define FPE_UNDERFLOW _FPE_UNDERFLOW
#define FPE_INEXACT _FPE_INEXACT
void __cdecl fpreset(void);
#endif
_CRT_END_C_HEADER
#endif

// Jumps out of functions. The compiler adds the frame to the arguments of _setjmp.
#pragma once

#include <vcruntime.h>

_CRT_BEGIN_C_HEADER
#ifdef _WIN64
typedef struct __declspec(align(16)) _SETJMP_FLOAT128 {
  unsigned long long Part[2];
} SETJMP_FLOAT128;
typedef SETJMP_FLOAT128 _JBTYPE;
typedef struct _JUMP_BUFFER {
  unsigned long long Frame, Rbx, Rsp, Rbp, Rsi, Rdi, R12, R13, R14, R15, Rip;
  unsigned long MxCsr;
  unsigned short FpCsr, Spare;
  SETJMP_FLOAT128 Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15;
} _JUMP_BUFFER;
#else
typedef int _JBTYPE;
typedef struct __JUMP_BUFFER {
  unsigned long Ebp, Ebx, Edi, Esi, Esp, Eip, Registration, TryLevel, Cookie, UnwindFunc;
  unsigned long UnwindData[6];
} _JUMP_BUFFER;
#endif

#define _JBLEN 16
#define _JMP_BUF_DEFINED
typedef _JBTYPE jmp_buf[_JBLEN];

#define setjmp _setjmp
int __cdecl _setjmp(jmp_buf);
__declspec(noreturn) void __cdecl longjmp(jmp_buf, int);
_CRT_END_C_HEADER

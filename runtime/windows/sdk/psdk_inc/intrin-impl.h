// Declares the intrinsics that <winnt.h> uses. mingw-w64 defines them for GCC; here they are built
// in.
#pragma once

#include <intrin0.h>
#include <vcruntime.h>

_CRT_BEGIN_C_HEADER
unsigned char __readgsbyte(unsigned long);
unsigned short __readgsword(unsigned long);
unsigned long __readgsdword(unsigned long);
unsigned __int64 __readgsqword(unsigned long);
unsigned char __readfsbyte(unsigned long);
unsigned short __readfsword(unsigned long);
unsigned long __readfsdword(unsigned long);
void __faststorefence(void);
void __stosb(unsigned char *, unsigned char, size_t);
__int64 __mulh(__int64, __int64);
unsigned __int64 __umulh(unsigned __int64, unsigned __int64);
__int64 _mul128(__int64, __int64, __int64 *);
void _ReadBarrier(void);
void _WriteBarrier(void);
void __int2c(void);
unsigned __int64 __rdtsc(void);
void _m_prefetchw(volatile const void *);
void _mm_clflush(const void *);
unsigned _mm_getcsr(void);
void _mm_lfence(void);
void _mm_mfence(void);
void _mm_pause(void);
void _mm_prefetch(const char *, int);
void _mm_setcsr(unsigned);
void _mm_sfence(void);
_CRT_END_C_HEADER

// What <winnt.h> asks for on 32-bit x86 without SSE2.
#define __buildpause() __asm__ __volatile__("pause")
#define __buildmemorybarrier()                                                                     \
  {                                                                                                \
    __sync_synchronize();                                                                          \
  }

#define InterlockedBitTestAndSet _interlockedbittestandset
#define InterlockedBitTestAndSet64 _interlockedbittestandset64
#define InterlockedBitTestAndReset _interlockedbittestandreset
#define InterlockedBitTestAndReset64 _interlockedbittestandreset64

static __inline long _InterlockedAdd(long volatile *_Target, long _Value) {
  return __atomic_add_fetch(_Target, _Value, __ATOMIC_SEQ_CST);
}

static __inline __int64 _InterlockedAdd64(__int64 volatile *_Target, __int64 _Value) {
  return __atomic_add_fetch(_Target, _Value, __ATOMIC_SEQ_CST);
}

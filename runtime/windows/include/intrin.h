// Microsoft's intrinsics: the compiler's, and those that its header only declares or lacks.
#pragma once

#include <vcruntime.h>

#include_next <intrin.h>

#define __INTRINSIC static __inline__ __attribute__((__always_inline__, __nodebug__))

#include <intrin_names.h>
#include <intrin_system.h>

_CRT_BEGIN_C_HEADER
// A shift uses the low bits of its count, as the instructions do.
#define __INTRINSIC_SHIFTS(width, Signed)                                                          \
  __INTRINSIC unsigned Signed _shlx_u##width(unsigned Signed _Value, unsigned _Count) {            \
    return _Value << _Count % width;                                                               \
  }                                                                                                \
  __INTRINSIC unsigned Signed _shrx_u##width(unsigned Signed _Value, unsigned _Count) {            \
    return _Value >> _Count % width;                                                               \
  }                                                                                                \
  __INTRINSIC Signed _sarx_i##width(Signed _Value, unsigned _Count) {                              \
    return _Value >> _Count % width;                                                               \
  }                                                                                                \
  __INTRINSIC unsigned Signed _rorx_u##width(unsigned Signed _Value, const unsigned _Count) {      \
    return __builtin_rotateright##width(_Value, _Count);                                           \
  }
__INTRINSIC_SHIFTS(32, int)
#ifdef _WIN64
__INTRINSIC_SHIFTS(64, long long)
#endif

__INTRINSIC unsigned long long __ll_lshift(unsigned long long _Value, int _Count) {
  return _Value << (_Count & (8 * sizeof(void *) - 1));
}
__INTRINSIC long long __ll_rshift(long long _Value, int _Count) {
  return _Value >> (_Count & (8 * sizeof(void *) - 1));
}
__INTRINSIC unsigned long long __ull_rshift(unsigned long long _Value, int _Count) {
  return _Value >> (_Count & (8 * sizeof(void *) - 1));
}

#define __INTRINSIC_CARRIES(width, T)                                                              \
  __INTRINSIC unsigned char _addcarry_u##width(unsigned char _Carry, T _Left, T _Right, T *_Out) { \
    const unsigned _Whole = (unsigned)_Left + _Right + (_Carry != 0);                              \
    *_Out = (T)_Whole;                                                                             \
    return _Whole >> width & 1;                                                                    \
  }                                                                                                \
  __INTRINSIC unsigned char _subborrow_u##width(unsigned char _Borrow, T _Left, T _Right,          \
                                                T *_Out) {                                         \
    const unsigned _Whole = (unsigned)_Left - _Right - (_Borrow != 0);                             \
    *_Out = (T)_Whole;                                                                             \
    return _Whole >> width & 1;                                                                    \
  }
__INTRINSIC_CARRIES(8, unsigned char)
__INTRINSIC_CARRIES(16, unsigned short)

// One instruction divides a value of twice its width. It faults if the quotient does not fit.
#define __INTRINSIC_DIVIDE(instruction, T, high, low)                                              \
  T _Quotient;                                                                                     \
  __asm__ volatile(instruction " %4"                                                               \
                   : "=a"(_Quotient), "=d"(*_Remainder)                                            \
                   : "1"((T)(high)), "0"((T)(low)), "r"(_Divisor)                                  \
                   : "cc");                                                                        \
  return _Quotient
__INTRINSIC int _div64(long long _Dividend, int _Divisor, int *_Remainder) {
  __INTRINSIC_DIVIDE("idiv", int, _Dividend >> 32, _Dividend);
}
__INTRINSIC unsigned _udiv64(unsigned long long _Dividend, unsigned _Divisor,
                             unsigned *_Remainder) {
  __INTRINSIC_DIVIDE("div", unsigned, _Dividend >> 32, _Dividend);
}
#ifdef _WIN64
__INTRINSIC long long _div128(long long _High, long long _Low, long long _Divisor,
                              long long *_Remainder) {
  __INTRINSIC_DIVIDE("idiv", long long, _High, _Low);
}
__INTRINSIC unsigned long long _udiv128(unsigned long long _High, unsigned long long _Low,
                                        unsigned long long _Divisor,
                                        unsigned long long *_Remainder) {
  __INTRINSIC_DIVIDE("div", unsigned long long, _High, _Low);
}
#endif

__INTRINSIC long _InterlockedAddLargeStatistic(long long volatile *_Total, long _Value) {
  __atomic_fetch_add(_Total, (unsigned long)_Value, __ATOMIC_SEQ_CST);
  return _Value;
}
__INTRINSIC void _Store_HLERelease(long volatile *_Place, long _Value) {
  __atomic_store_n(_Place, _Value, __ATOMIC_RELEASE);
}
__INTRINSIC void _Store64_HLERelease(long long volatile *_Place, long long _Value) {
  __atomic_store_n(_Place, _Value, __ATOMIC_RELEASE);
}
__INTRINSIC void _StorePointer_HLERelease(void *volatile *_Place, void *_Value) {
  __atomic_store_n(_Place, _Value, __ATOMIC_RELEASE);
}

// The thread's own block of memory, at an offset from a segment register.
#define __INTRINSIC_IN_SEGMENT(segment, unit, T)                                                   \
  __INTRINSIC void __write##segment##unit(unsigned long _Offset, T _Value) {                       \
    *(volatile T __seg_##segment *)(uintptr_t)_Offset = _Value;                                    \
  }                                                                                                \
  __INTRINSIC void __add##segment##unit(unsigned long _Offset, T _Value) {                         \
    *(T __seg_##segment *)(uintptr_t)_Offset += _Value;                                            \
  }                                                                                                \
  __INTRINSIC void __inc##segment##unit(unsigned long _Offset) {                                   \
    __add##segment##unit(_Offset, 1);                                                              \
  }
#define __INTRINSIC_SEGMENT(segment)                                                               \
  __INTRINSIC_IN_SEGMENT(segment, byte, unsigned char)                                             \
  __INTRINSIC_IN_SEGMENT(segment, word, unsigned short)                                            \
  __INTRINSIC_IN_SEGMENT(segment, dword, unsigned long)                                            \
  __INTRINSIC_IN_SEGMENT(segment, qword, unsigned long long)
__INTRINSIC_SEGMENT(fs)
#ifdef _WIN64
__INTRINSIC_SEGMENT(gs)
#endif

#define __INTRINSIC_MISSING __attribute__((__unavailable__("Tenon does not implement it")))
void __code_seg(const char *) __INTRINSIC_MISSING;
unsigned __getcallerseflags(void) __INTRINSIC_MISSING;
void __nvreg_restore_fence(void) __INTRINSIC_MISSING;
void __nvreg_save_fence(void) __INTRINSIC_MISSING;
#ifdef __MMX__
__m64 _m_from_float(float) __INTRINSIC_MISSING;
float _m_to_float(__m64) __INTRINSIC_MISSING;
#endif
_CRT_END_C_HEADER

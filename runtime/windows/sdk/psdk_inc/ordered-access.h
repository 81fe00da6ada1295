// The atomic operations of Microsoft's <winnt.h> that mingw-w64's lacks.
#pragma once

// On x86, every locked instruction has the strongest order.
#define InterlockedIncrementNoFence InterlockedIncrement
#define InterlockedIncrementAcquire16 InterlockedIncrement16
#define InterlockedIncrementRelease16 InterlockedIncrement16
#define InterlockedIncrementNoFence16 InterlockedIncrement16
#define InterlockedIncrementAcquire64 InterlockedIncrement64
#define InterlockedIncrementRelease64 InterlockedIncrement64
#define InterlockedIncrementNoFence64 InterlockedIncrement64
#define InterlockedDecrementNoFence InterlockedDecrement
#define InterlockedDecrementAcquire16 InterlockedDecrement16
#define InterlockedDecrementRelease16 InterlockedDecrement16
#define InterlockedDecrementNoFence16 InterlockedDecrement16
#define InterlockedDecrementAcquire64 InterlockedDecrement64
#define InterlockedDecrementRelease64 InterlockedDecrement64
#define InterlockedDecrementNoFence64 InterlockedDecrement64
#define InterlockedAddAcquire InterlockedAdd
#define InterlockedAddRelease InterlockedAdd
#define InterlockedAddNoFence InterlockedAdd
#define InterlockedAddAcquire64 InterlockedAdd64
#define InterlockedAddRelease64 InterlockedAdd64
#define InterlockedAddNoFence64 InterlockedAdd64
#define InterlockedExchange8 _InterlockedExchange8
#define InterlockedExchange16 _InterlockedExchange16
#define InterlockedExchangeAcquire16 InterlockedExchange16
#define InterlockedExchangeRelease16 InterlockedExchange16
#define InterlockedExchangeNoFence16 InterlockedExchange16
#define InterlockedExchangeAcquire InterlockedExchange
#define InterlockedExchangeRelease InterlockedExchange
#define InterlockedExchangeNoFence InterlockedExchange
#define InterlockedExchangeRelease64 InterlockedExchange64
#define InterlockedExchangeNoFence64 InterlockedExchange64
#define InterlockedExchangeAdd8 _InterlockedExchangeAdd8
#define InterlockedExchangeAdd16 _InterlockedExchangeAdd16
#define InterlockedExchangeAddAcquire InterlockedExchangeAdd
#define InterlockedExchangeAddRelease InterlockedExchangeAdd
#define InterlockedExchangeAddNoFence InterlockedExchangeAdd
#define InterlockedExchangeAddAcquire64 InterlockedExchangeAdd64
#define InterlockedExchangeAddRelease64 InterlockedExchangeAdd64
#define InterlockedExchangeAddNoFence64 InterlockedExchangeAdd64
#define InterlockedCompareExchangeAcquire16 InterlockedCompareExchange16
#define InterlockedCompareExchangeRelease16 InterlockedCompareExchange16
#define InterlockedCompareExchangeNoFence16 InterlockedCompareExchange16
#define InterlockedCompareExchangeNoFence InterlockedCompareExchange
#define InterlockedCompareExchangeNoFence64 InterlockedCompareExchange64
#ifndef _WIN64
#define InterlockedAnd8 _InterlockedAnd8
#endif
#ifndef _WIN64
#define InterlockedAnd16 _InterlockedAnd16
#endif
#define InterlockedAndAcquire InterlockedAnd
#define InterlockedAndRelease InterlockedAnd
#define InterlockedAndNoFence InterlockedAnd
#define InterlockedAnd64Acquire InterlockedAnd64
#define InterlockedAnd64Release InterlockedAnd64
#define InterlockedAnd64NoFence InterlockedAnd64
#ifndef _WIN64
#define InterlockedOr8 _InterlockedOr8
#endif
#ifndef _WIN64
#define InterlockedOr16 _InterlockedOr16
#endif
#define InterlockedOrAcquire InterlockedOr
#define InterlockedOrRelease InterlockedOr
#define InterlockedOrNoFence InterlockedOr
#define InterlockedOr64Acquire InterlockedOr64
#define InterlockedOr64Release InterlockedOr64
#define InterlockedOr64NoFence InterlockedOr64
#ifndef _WIN64
#define InterlockedXor8 _InterlockedXor8
#endif
#ifndef _WIN64
#define InterlockedXor16 _InterlockedXor16
#endif
#define InterlockedXorAcquire InterlockedXor
#define InterlockedXorRelease InterlockedXor
#define InterlockedXorNoFence InterlockedXor
#define InterlockedXor64Acquire InterlockedXor64
#define InterlockedXor64Release InterlockedXor64
#define InterlockedXor64NoFence InterlockedXor64
#define InterlockedExchangePointerAcquire InterlockedExchangePointer
#define InterlockedExchangePointerRelease InterlockedExchangePointer
#define InterlockedExchangePointerNoFence InterlockedExchangePointer
#define InterlockedCompareExchangePointerNoFence InterlockedCompareExchangePointer
#ifdef _WIN64
#define InterlockedCompareExchange128 _InterlockedCompareExchange128
#endif

#define __ORDERED_READ(name, T, order)                                                             \
  FORCEINLINE T name(T const volatile *_Source) {                                                  \
    return __atomic_load_n(_Source, order);                                                        \
  }
#define __ORDERED_WRITE(name, T, order)                                                            \
  FORCEINLINE void name(T volatile *_Target, T _Value) {                                           \
    __atomic_store_n(_Target, _Value, order);                                                      \
  }
#define __ORDERED_ACCESS(kind, width, T)                                                           \
  __ORDERED_READ(Read##kind##Acquire##width, T, __ATOMIC_ACQUIRE)                                  \
  __ORDERED_READ(Read##kind##NoFence##width, T, __ATOMIC_RELAXED)                                  \
  __ORDERED_WRITE(Write##kind##Release##width, T, __ATOMIC_RELEASE)                                \
  __ORDERED_WRITE(Write##kind##NoFence##width, T, __ATOMIC_RELAXED)

__ORDERED_ACCESS(, 8, CHAR)
__ORDERED_ACCESS(, 16, SHORT)
__ORDERED_ACCESS(, , LONG)
__ORDERED_ACCESS(, 64, LONG64)
__ORDERED_ACCESS(ULong, , DWORD)
__ORDERED_ACCESS(ULong64, , DWORD64)
__ORDERED_ACCESS(ULongPtr, , ULONG_PTR)
__ORDERED_ACCESS(Pointer, , PVOID)

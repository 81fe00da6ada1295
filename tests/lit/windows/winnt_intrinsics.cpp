// <windows.h> alone declares the intrinsics behind its macros.
// RUN: %check-windows %s
// RUN: %check-win32 -O0 %s
// RUN: %check-win32 -O0 -march=i686 %s
// RUN: %cc-win -xc %s -o %t.exe && %run %t.exe
#include "check.h"

#include <windows.h>

int main(void) {
  volatile LONG word = 1;
  volatile LONG64 wide = 1;
  void *volatile pointer = NULL;
  DWORD index;
  LONG bits = 0;
  char secret[3] = "ab";

  CHECK(InterlockedAdd(&word, 2) == 3 && InterlockedOr(&word, 4) == 3);
  CHECK(InterlockedCompareExchange(&word, 0, 7) == 7 && InterlockedDecrement(&word) == -1);
  CHECK(InterlockedAdd64(&wide, 1) == 2 && InterlockedExchange64(&wide, 0) == 2);
  CHECK(!InterlockedExchangePointer(&pointer, &index) && pointer == &index);
  CHECK(!InterlockedBitTestAndSet(&bits, 3) && BitTest(&bits, 3) && BitTestAndReset(&bits, 3));
  CHECK(RotateLeft32(1U << 31, 1) == 1);
#ifdef _WIN64
  CHECK(BitScanReverse64(&index, 1ULL << 40) && index == 40);
  CHECK(UnsignedMultiplyHigh(1ULL << 63, 4) == 2 && ShiftLeft128(1ULL << 63, 0, 1) == 1);
  CHECK(ReadTimeStampCounter() != 0);
#endif
  CHECK(((NT_TIB *)NtCurrentTeb())->StackBase > (void *)&index);
  MemoryBarrier();
  YieldProcessor();
  SecureZeroMemory(secret, sizeof secret);
  CHECK(!secret[0] && !secret[1]);
}

// Microsoft's intrinsics, as <windows.h> and <intrin.h> declare them.
// RUN: %check-windows %s -mcx16
#include "check.h"

#include <intrin.h>
#include <string.h>
#include <windows.h>

#define OPAQUE(type, value) (*(volatile type *)&(type){value})

__declspec(noinline) static int findsReturnAddress(void) {
  return *(void **)_AddressOfReturnAddress() == _ReturnAddress();
}

static void checkInterlocked(void) {
  long number = 1;
  CHECK(_InterlockedIncrement(&number) == 2 && _InterlockedExchangeAdd(&number, 4) == 2);
  CHECK(_InterlockedAnd(&number, 3) == 6 && _InterlockedDecrement(&number) == 1);
  CHECK(_InterlockedCompareExchange(&number, 8, 0) == 1 && number == 1);
  CHECK(_InterlockedCompareExchange(&number, 8, 1) == 1 && number == 8);
  void *pointer = NULL;
  CHECK(_InterlockedExchangePointer(&pointer, &number) == NULL && pointer == &number);

  __declspec(align(16)) long long wide[2] = {1, 2};
  long long expected[2] = {1, 3};
  CHECK(!_InterlockedCompareExchange128(wide, 6, 5, expected) && expected[1] == 2);
  CHECK(_InterlockedCompareExchange128(wide, 6, 5, expected) && wide[0] == 5 && wide[1] == 6);

  long bits[3] = {0};
  CHECK(!_bittestandset(bits, 65) && bits[2] == 2 && _bittest(bits, 65));
  CHECK(!_interlockedbittestandset(bits + 1, -1) && bits[0] < 0);
  CHECK(_interlockedbittestandreset(bits, 31) && _bittestandcomplement(bits, 65));
  CHECK(bits[0] == 0 && bits[2] == 0);
}

static void checkArithmetic(void) {
  unsigned long index = 99;
  CHECK(_BitScanForward(&index, OPAQUE(long, 0x50)) && index == 4);
  CHECK(_BitScanReverse64(&index, OPAQUE(long long, 3LL << 40)) && index == 41);
  CHECK(!_BitScanReverse(&index, OPAQUE(long, 0)));
  CHECK(_rotl8(OPAQUE(char, -127), 1) == 3 && _rotr64(OPAQUE(long long, 1), 1) == 1ULL << 63);
  CHECK(_byteswap_ulong(OPAQUE(long, 0x01020304)) == 0x04030201 && __popcnt(OPAQUE(int, 7)) == 3);

  const long long minusOne = OPAQUE(long long, -1);
  unsigned long long high;
  long long signedHigh;
  CHECK(_umul128(minusOne, 4, &high) == -4ULL && high == 3 && __umulh(minusOne, 4) == 3);
  CHECK(_mul128(minusOne, 4, &signedHigh) == -4 && signedHigh == -1 && __mulh(minusOne, 4) == -1);
  CHECK(__emul(minusOne, 4) == -4 && __emulu(minusOne, 2) == 0x1FFFFFFFE);
  CHECK(__shiftleft128(minusOne, 1, 68) == 0x1F &&
        __shiftright128(16, minusOne, 4) == (15ULL << 60 | 1));
}

int main(void) {
  checkInterlocked();
  checkArithmetic();

  unsigned char text[6] = "";
  __stosb(text, 'a', 4);
  __movsb(text + 2, (const unsigned char *)"xyz", 3);
  CHECK(!strcmp((char *)text, "aaxyz"));

  int registers[4] = {0};
  __cpuid(registers, 1);
  CHECK(registers[3] & 1 << 26);
  CHECK(__readgsdword(0x48) == GetCurrentThreadId() && findsReturnAddress());
  CHECK(__noop(registers[3] = 0) == 0 && registers[3] != 0);
}

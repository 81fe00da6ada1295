// The builtins that <intrin.h> declares for x86 and x86-64, on values known only at run time.
// RUN: %check-microsoft %s
// RUN: %cc-win -S %s -o - | grep cmpxchg16b
#include "check.h"

#include <intrin.h>

#define OPAQUE(type, value) (*(volatile type *)&(type){value})

/// Each operation on one width, whose top bit is set so that a wrong extension shows.
#define INTERLOCKED(type, width)                                                                   \
  do {                                                                                             \
    const type top = (type)(1ULL << (sizeof(type) * 8 - 1));                                       \
    type cells[3] = {1, top | 6, 1}, *cell = cells + OPAQUE(int, 1);                               \
    CHECK(_InterlockedAnd##width(cell, top | 3) == (top | 6));                                     \
    CHECK(_InterlockedOr##width(cell, 9) == (top | 2));                                            \
    CHECK(_InterlockedXor##width(cell, top | 1) == (top | 11));                                    \
    CHECK(_InterlockedExchangeAdd##width(cell, -12) == 10);                                        \
    CHECK(_InterlockedExchangeSub##width(cell, 3) == -2);                                          \
    CHECK(_InterlockedExchange##width(cell, top) == -5);                                           \
    CHECK(_InterlockedCompareExchange##width(cell, 7, 0) == top);                                  \
    CHECK(_InterlockedCompareExchange##width(cell, 7, top) == top);                                \
    CHECK(cells[0] == 1 && cells[1] == 7 && cells[2] == 1);                                        \
  } while (0)

#define STEPS(type, width)                                                                         \
  do {                                                                                             \
    type cell = OPAQUE(type, 0);                                                                   \
    CHECK(_InterlockedDecrement##width(&cell) == -1 && cell == -1);                                \
    CHECK(_InterlockedIncrement##width(&cell) == 0 && cell == 0);                                  \
  } while (0)

#define BIT_TESTS(type, width)                                                                     \
  do {                                                                                             \
    type words[3] = {0}, *middle = words + 1;                                                      \
    const type last = OPAQUE(type, -1), beyond = OPAQUE(type, sizeof(type) * 8 + 2);               \
    CHECK(!_bittestandset##width(middle, last) && words[0] < 0 && _bittest##width(middle, last));  \
    CHECK(!_bittestandcomplement##width(middle, beyond) && words[2] == 4);                         \
    CHECK(_bittestandreset##width(middle, beyond) && !_bittest##width(middle, beyond));            \
    CHECK(!_interlockedbittestandset##width(middle, beyond) && words[2] == 4);                     \
    CHECK(_interlockedbittestandset##width(middle, last) == 1);                                    \
    CHECK(_interlockedbittestandreset##width(middle, last) && !words[0] && !words[1]);             \
  } while (0)

#define VOLATILE_ACCESS(width)                                                                     \
  do {                                                                                             \
    __int##width cells[2] = {0};                                                                   \
    __iso_volatile_store##width(cells, -2);                                                        \
    CHECK(__iso_volatile_load##width(cells) == -2 && cells[1] == 0);                               \
  } while (0)

static void checkMemory(void) {
  INTERLOCKED(char, 8);
  INTERLOCKED(short, 16);
  INTERLOCKED(long, );
  INTERLOCKED(long long, 64);
  STEPS(short, 16);
  STEPS(long, );
  STEPS(long long, 64);
  BIT_TESTS(long, );
  VOLATILE_ACCESS(8);
  VOLATILE_ACCESS(16);
  VOLATILE_ACCESS(32);
  VOLATILE_ACCESS(64);

  unsigned char bytes[4] = {0};
  void *pointer = 0;
  __stosb(bytes, 0xFE, OPAQUE(size_t, 3));
  _ReadBarrier(), _WriteBarrier(), _ReadWriteBarrier(), _mm_pause();
  CHECK(bytes[2] == 0xFE && bytes[3] == 0);
  CHECK(!_InterlockedCompareExchangePointer(&pointer, bytes, 0) && pointer == bytes);
}

static void checkBits(void) {
  unsigned long index = 0;
  CHECK(_BitScanForward(&index, OPAQUE(long, 0x80000100)) && index == 8);
  CHECK(_BitScanReverse(&index, OPAQUE(long, 0x80000100)) && index == 31);
  CHECK(!_BitScanForward(&index, OPAQUE(long, 0)));
  CHECK(_rotr8(OPAQUE(char, 3), 9) == 0x81 && _rotl16(OPAQUE(short, -32767), 17) == 3);
  CHECK(_rotr16(OPAQUE(short, 1), 0) == 1 && _rotl(OPAQUE(int, 1), -1) == 0x80000000);
  CHECK(_lrotr(OPAQUE(long, 1), 1) == 0x80000000 &&
        _rotl64(OPAQUE(long long, 3), 63) == 1 + (1ULL << 63));
  CHECK(__popcnt16(OPAQUE(short, -1)) == 16 && __popcnt64(OPAQUE(long long, -1)) == 64);
  CHECK(__lzcnt16(OPAQUE(short, 0)) == 16 && __lzcnt(OPAQUE(int, 1)) == 31);
  CHECK(__lzcnt64(OPAQUE(long long, 0)) == 64);
  CHECK(__emul(OPAQUE(int, -3), 1 << 30) == -(3LL << 30));
  CHECK(__emulu(OPAQUE(int, -1), -1) == 0xFFFFFFFE00000001);
}

#ifdef _WIN64
static void checkWide(void) {
  BIT_TESTS(long long, 64);
  unsigned long index = 0;
  CHECK(_BitScanForward64(&index, OPAQUE(long long, 3LL << 40)) && index == 40);
  CHECK(!_BitScanReverse64(&index, OPAQUE(long long, 0)));
  // MSVC needs no flag for this one.
  __declspec(align(16)) long long wide[2] = {-1, 2};
  long long expected[2] = {-1, 2};
  CHECK(_InterlockedCompareExchange128(wide, 6, -5, expected) && wide[0] == -5 && wide[1] == 6);
  CHECK(!_InterlockedCompareExchange128(wide, 0, 0, expected) && expected[0] == -5 &&
        expected[1] == 6);
  __faststorefence();
}
#define READ_SEGMENT(unit) __readgs##unit
#else
#define READ_SEGMENT(unit) __readfs##unit
#endif

/// The seventh pointer of the thread's block is that block's address.
static void checkThreadBlock(void) {
  const unsigned long self = 6 * sizeof(void *);
  const char *block = (const char *)(size_t)READ_SEGMENT(qword)(self);
  CHECK(READ_SEGMENT(qword)(self) == *(const unsigned long long *)(block + self));
  CHECK(READ_SEGMENT(dword)(self) == (unsigned long)(size_t)block);
  CHECK(READ_SEGMENT(word)(self) == (unsigned short)(size_t)block);
  CHECK(READ_SEGMENT(byte)(self + 1) == (unsigned char)((size_t)block >> 8));
}

__declspec(noinline) static void checkProcessor(void) {
  int plain[4], extended[4];
  __cpuid(plain, 0);
  __cpuidex(extended, 0, 0);
  CHECK(plain[0] >= 0xB && plain[1] == extended[1] && plain[3] == extended[3]);
  __cpuidex(extended, 0xB, OPAQUE(int, 1));
  CHECK((extended[2] & 0xFF) == 1);
  CHECK(*(void **)_AddressOfReturnAddress() == _ReturnAddress());
  const unsigned long long before = __rdtsc();
  CHECK(__rdtsc() != before);

  int traps = 0;
  __try {
    __ud2();
  } __except (_exception_code() == 0xC000001D) {
    ++traps;
  }
  __try {
    __int2c();
  } __except (1) {
    ++traps;
  }
  CHECK(traps == 2);
}

int main(void) {
  checkMemory();
  checkBits();
#ifdef _WIN64
  checkWide();
#endif
  checkThreadBlock();
  checkProcessor();
}

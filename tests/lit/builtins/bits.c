// Bit counting, swapping and rotating, on values that the compiler cannot fold.
// RUN: %check-64bit %s
#include "check.h"

#define OPAQUE(type, value) (*(volatile type *)&(type){value})
#define U32(value) OPAQUE(unsigned, value)
#define U64(value) OPAQUE(unsigned long long, value)

int main(void) {
  CHECK(__builtin_clz(U32(1)) == 31 && __builtin_clzll(U64(1)) == 63);
  CHECK(__builtin_clzs(OPAQUE(unsigned short, 1)) == 15);
  CHECK(__builtin_ctz(U32(8)) == 3 && __builtin_ctzll(U64(1ULL << 40)) == 40);
  CHECK(__builtin_clzg(OPAQUE(unsigned char, 1)) == 7);
  CHECK(__builtin_clzg(OPAQUE(unsigned __int128, 1)) == 127);
  CHECK(__builtin_clzg(OPAQUE(unsigned _BitInt(9), 2)) == 7);
  CHECK(__builtin_clzg(U32(0), -5) == -5 && __builtin_ctzg(U32(4), -5) == 2);
  CHECK(__builtin_clrsb(OPAQUE(int, -1)) == 31 && __builtin_clrsb(OPAQUE(int, 0)) == 31);
  CHECK(__builtin_clrsbll(OPAQUE(long long, -256)) == 55);
  CHECK(__builtin_ffs(OPAQUE(int, 0)) == 0 && __builtin_ffsll(U64(1ULL << 63)) == 64);
  CHECK(__builtin_popcountll(U64(~0ULL)) == 64 && __builtin_parity(U32(7)) == 1);
  CHECK(__builtin_popcountg(OPAQUE(unsigned __int128, -1)) == 128);
  CHECK(__builtin_bswap16(OPAQUE(unsigned short, 0x1234)) == 0x3412);
  CHECK(__builtin_bswap64(U64(0x0102030405060708)) == 0x0807060504030201);
  CHECK(__builtin_bswapg(OPAQUE(unsigned char, 0x12)) == 0x12);
  CHECK(__builtin_bitreverse8(OPAQUE(unsigned char, 3)) == 0xC0);
  CHECK(__builtin_rotateleft32(U32(0x80000001), U32(33)) == 3);
  CHECK(__builtin_rotateright8(OPAQUE(unsigned char, 1), 1) == 0x80);

  CHECK(__builtin_abs(OPAQUE(int, -3)) == 3 && __builtin_llabs(OPAQUE(long long, 4)) == 4);
  CHECK(__builtin_align_up(U32(17), 16) == 32 && __builtin_align_down(OPAQUE(int, -1), 8) == -8);
  _Alignas(32) char buffer[64];
  char *volatile inside = buffer + 3;
  CHECK(__builtin_align_up(inside, 32) == buffer + 32 && __builtin_align_down(inside, 4) == buffer);
  CHECK(__builtin_is_aligned(buffer, U32(32)) && !__builtin_is_aligned(inside, 2));
}

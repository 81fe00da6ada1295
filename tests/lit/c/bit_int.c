// Integers of any width: no promotion, wrapping, storage and conversions.
// RUN: %check-x86_64 %s -std=c23
// RUN: %check-aarch64 %s -std=c23 -O1 -Xclang -fexperimental-max-bitint-width=4096
#include "check.h"

typedef unsigned _BitInt(3) Tiny;
typedef _BitInt(37) Odd;
typedef _BitInt(150) Huge;

static Huge table[2] = {-1, (Huge)1 << 140};
static struct {
  Odd whole;
  _BitInt(20) part : 9;
} record = {-5, -200};

static Huge scaled(Huge value, Odd factor) {
  return value * factor;
}

int main(int one, char **) {
  Tiny tiny = 7;
  CHECK((Tiny)(tiny + (Tiny)one) == 0 && tiny * tiny == 1 && tiny + one == 8 && ++tiny == 0);
  Odd odd = -68719476735wb;
  CHECK(odd - one == -68719476736 && odd >> 36 == -1 && (unsigned _BitInt(37))odd == 68719476737);
  CHECK(table[0] < 0 && table[1] >> 139 == 2 && table[1] / (table[1] >> (3 * one)) == 8);
  CHECK(scaled(table[1], -3) + table[1] * 3 == 0 && (table[1] + 5) % 16 == 5);
  CHECK((double)table[1] == 0x1p140 && (Huge)(0x1p100 * one) == table[1] >> 40);
  record.part += 500;
  CHECK(record.whole == -5 && record.part == -212);
  switch (odd) {
  case -68719476735wb:
    break;
  default:
    CHECK(false);
  }
  const __int128 wide = (__int128)one << 100;
  CHECK(wide / 3 * 3 + 1 == wide && (Huge)-wide == -((Huge)1 << 100));
}

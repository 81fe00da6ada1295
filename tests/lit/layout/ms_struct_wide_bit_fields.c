// Bit-fields of a _BitInt above 128 bits in Microsoft's layout, whose units are no power of two.
// RUN: %check-x86 -std=gnu23 %s
// RUN: %check-x86 -xc++ -fno-rtti -w -O1 %s
#include "check.h"

#include <stddef.h>

typedef struct __attribute__((ms_struct)) {
  _BitInt(190) a : 3, b : 3;
} Three;
typedef struct __attribute__((ms_struct)) {
  _BitInt(250) a : 3, b : 200;
} Four;
typedef struct __attribute__((ms_struct)) {
  char before;
  _BitInt(320) a : 300;
  long long b : 3;
} Five;
typedef struct {
  char before;
  Three threes[2];
  Five five;
} Outer;
#ifdef __cplusplus
struct Derived : virtual Outer, Three {
  virtual int own() { return b; }
};
#endif

Three three = {-2, 3};
Four four = {-2, 3};
Outer outer = {1, {{1, 2}, {3, -4}}, {5, -6, 3}};

int main(void) {
  --three.b;
  --four.b;
  CHECK(sizeof three == 24 && three.a == -2 && three.b == 2 && four.a == -2 && four.b == 2);
  Outer copies[2] = {outer, outer};
  copies[1].threes[0] = three;
  CHECK(copies[1].threes[0].b == 2 && copies[1].threes[1].b == -4);
  CHECK(copies[1].five.a == -6 && copies[1].five.b == 3);
  CHECK((char *)&copies[1].five - (char *)copies == sizeof(Outer) + offsetof(Outer, five));
#ifdef __cplusplus
  Derived derived;
  static_cast<Outer &>(derived) = outer;
  static_cast<Three &>(derived) = three;
  CHECK(derived.own() == 2 && derived.five.a == -6);
#endif
}

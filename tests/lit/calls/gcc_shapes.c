// Shapes that GCC and Clang pass differently. GCC decides, in C and in C++.
// RUN: %mix-gcc-lp64 %s -w
// RUN: %mix-gcc-lp64 -xc++ %s -w -O1
#include "check.h"

#include <stdarg.h>

typedef signed char Bytes __attribute__((vector_size(4)));
typedef double OneDouble __attribute__((vector_size(8)));
typedef float TwoFloats __attribute__((vector_size(8)));
typedef double Wide __attribute__((vector_size(32)));
typedef __int128 OneWide __attribute__((vector_size(16)));
struct Gap {
  long : 64;
  long value;
};
struct Padded {
  float value;
  int : 32;
};
union Marked {
  double value;
  int : 0;
};
struct HoldsMarked {
  union {
    char : 0;
  } mark;
  double value, other;
};
union BesidePadding {
  double value;
  struct {
    char : 5;
  } padding;
};
struct Open {
  float value;
  int rest[];
};
struct NoInts {
  float value;
  int none[0];
};
struct NoDoubles {
  double value, none[0];
};
struct BesideVector {
  TwoFloats value;
  int none[0];
};
struct __attribute__((packed)) Quadword {
  unsigned __int128 value : 100;
};
struct __attribute__((packed)) OneWord {
  unsigned __int128 value : 20;
};
struct __attribute__((packed)) Odd {
  float value;
  char tag;
};
struct Odds {
  struct Odd items[2];
};
struct Padding {
  long : 64;
};
struct Counted {
#ifndef __cplusplus
  _Atomic
#endif
      float value[2];
};

// Each function passes its value once in registers and once past them, by name and through `...`.
#define SHAPES(X)                                                                                  \
  X(struct Gap, gap, .value)                                                                       \
  X(struct Padded, padded, .value)                                                                 \
  X(union Marked, marked, .value)                                                                  \
  X(struct HoldsMarked, holdsMarked, .value)                                                       \
  X(union BesidePadding, besidePadding, .value)                                                    \
  X(struct Open, flexible, .value)                                                                 \
  X(struct NoInts, noInts, .value)                                                                 \
  X(struct NoDoubles, noDoubles, .value)                                                           \
  X(struct BesideVector, besideVector, .value[1])                                                  \
  X(struct Quadword, quadword, .value)                                                             \
  X(struct Odds, odds, .items[1].value)                                                            \
  X(struct Counted, counted, .value[1])                                                            \
  X(Bytes, bytes, [3])                                                                             \
  X(OneDouble, oneDouble, [0])                                                                     \
  X(OneWide, oneWide, [0])                                                                         \
  X(Wide, wide, [3])

#define DEFINE(Type, name, part)                                                                   \
  Type name(int before, Type first, int count, ...) {                                              \
    CHECK(before == 1 && first part == 2 && count == 9);                                           \
    va_list list;                                                                                  \
    va_start(list, count);                                                                         \
    for (int index = 0; index < count; ++index) {                                                  \
      Type next = va_arg(list, Type);                                                              \
      first part = first part + next part;                                                         \
    }                                                                                              \
    CHECK(va_arg(list, int) == 3);                                                                 \
    return first;                                                                                  \
  }
#define DECLARE(Type, name, part) Type name(int before, Type first, int count, ...);
#define CALL(Type, name, part)                                                                     \
  {                                                                                                \
    Type v = {};                                                                                   \
    v part = 2;                                                                                    \
    Type sum = name(1, v, 9, v, v, v, v, v, v, v, v, v, 3);                                        \
    CHECK(sum part == 20);                                                                         \
  }

SHAPES(DECLARE)
long aroundPadding(struct Padding, long, long, long, long, long, long, long, struct Padding, long);
int oneWords(int, struct OneWord, long, long, long, long, long, long, int, struct OneWord, int);

#if HALF == 1
SHAPES(DEFINE)
long aroundPadding(struct Padding early, long first, long b, long c, long d, long e, long f, long g,
                   struct Padding late, long last) {
  return first * 100 + g * 10 + last;
}
int oneWords(int a, struct OneWord early, long b, long c, long d, long e, long f, long g, int h,
             struct OneWord late, int last) {
  return early.value * 100 + late.value * 10 + last;
}
#else
int main(void) {
  SHAPES(CALL)
  struct OneWord one = {1}, two = {2};
  CHECK(oneWords(0, one, 0, 0, 0, 0, 0, 0, 0, two, 3) == 123);
  struct Padding padding;
  CHECK(aroundPadding(padding, 1, 0, 0, 0, 0, 0, 2, padding, 3) == 123);
}
#endif

// Structs that GCC and Clang lay out differently. GCC decides, in constant expressions too.
// RUN: %mix-gcc %s -w
// RUN: %cc -w -xc-header %s -o %t.pch
// RUN: %cc -w -DHALF=1 -include-pch %t.pch -c %s -o %t.o
// RUN: gcc -w -DHALF=2 %s %t.o -latomic -o %t.exe && %t.exe
#ifndef SHAPES
#define SHAPES
#include "check.h"

#include <stddef.h>
#include <string.h>

#ifdef __x86_64__
#define MS_STRUCT __attribute__((ms_struct))
#else
#define MS_STRUCT
#endif

typedef short Short8 __attribute__((aligned(8)));
typedef int Int1 __attribute__((aligned(1)));
struct Three {
  char bytes[3];
};
typedef struct Three Triple;
typedef struct Three Trio;
struct Nothing {};

struct Atomics {
  char first;
  _Atomic Triple three;
  _Atomic struct Nothing nothing;
  _Atomic(Trio) threes[2];
  char last;
};
struct AlignedType {
  char first : 4;
  Short8 moved : 3;
  char middle;
  Short8 whole : 16;
  char last;
};
struct LoweredType {
  Int1 whole : 32;
  char last;
};
#pragma pack(push, 2)
struct AlignedField {
  char first : 1;
  int moved : 5 __attribute__((aligned(8)));
  char last;
};
#pragma pack(pop)
struct MS_STRUCT __attribute__((packed)) PackedUnits {
  char first : 2;
  long long wide : 40;
  char last;
};
union MS_STRUCT Units {
  int bits : 5;
  char last;
};

extern _Atomic Triple *one;
extern _Atomic Trio *other;
extern struct Atomics atomics;
extern struct AlignedType alignedType;
extern struct AlignedField alignedField;
extern struct PackedUnits packedUnits;
#endif

#if HALF
#define EXTENT(Record) sizeof(Record), _Alignof(Record), offsetof(Record, last)
enum { factCount = 24 };
static const size_t facts[factCount] = {
    sizeof *(1 ? one : other),     sizeof(_Atomic struct Three[5]), _Alignof(_Atomic Trio),
    sizeof(_Atomic(const void *)), sizeof(_Atomic struct Nothing),  sizeof atomics.threes,
    EXTENT(struct Atomics),        EXTENT(struct AlignedType),      EXTENT(struct LoweredType),
    EXTENT(struct AlignedField),   EXTENT(struct PackedUnits),      EXTENT(union Units)};
#endif

#if HALF == 1
const size_t *const theirFacts = facts;
struct Atomics atomics = {.first = 1, .last = 2};
struct AlignedType alignedType = {1, 2, 3, -4, 5};
struct AlignedField alignedField = {-1, 9, 3};
struct PackedUnits packedUnits = {1, -0x123456789, 3};
char *lastAtomic = &atomics.last;

Triple swapThree(Triple value) {
  const Triple old = atomics.three;
  atomics.three = atomics.threes[1] = value;
  return old;
}
#elif HALF == 2
extern const size_t *const theirFacts;
extern char *lastAtomic;
Triple swapThree(Triple value);

int main(void) {
  for (int index = 0; index < factCount; ++index)
    CHECK(facts[index] == theirFacts[index]);
  CHECK(alignedType.moved == 2 && alignedType.whole == -4 && alignedType.last == 5);
  CHECK(alignedField.moved == 9 && alignedField.last == 3);
  CHECK(packedUnits.wide == -0x123456789 && packedUnits.last == 3);

  atomics.three = (Triple){"abc"};
  CHECK(!memcmp(swapThree((Triple){"xyz"}).bytes, "abc", 3));
  const Triple stored = atomics.threes[1];
  CHECK(!memcmp(stored.bytes, "xyz", 3));
  CHECK(atomics.first == 1 && lastAtomic == &atomics.last && *lastAtomic == 2);
}
#endif

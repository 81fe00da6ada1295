// Calls in which Clang and GCC disagree, and Tenon follows GCC.
// RUN: %mix-gcc-i686 %s -w
// RUN: %mix-gcc-i686 %s -w -msse2 -freg-struct-return
#include "check.h"

#include <cstdarg>

using Vector = float __attribute__((vector_size(16)));
struct Empty {};
struct Byte {
  char value;
};
struct Real {
  float value;
};
struct Large {
  int values[4];
};
struct Aligned {
  Vector vector;
};
struct Owner {
  __attribute__((thiscall)) Large make(int value);
  virtual int add(Empty, Aligned aligned, ...);
  int key = 7;
};

int afterEmpty(Empty, int value);
__attribute__((fastcall)) int afterByte(Byte byte, int value);
__attribute__((regparm(3))) Real spend(Real real, Byte byte, long long wide, int last);
__attribute__((regparm(2))) Large keepsItsAddress(int value, ...);
__attribute__((stdcall)) int popsPadding(int first, Aligned aligned, int last);
__attribute__((target("sse2"))) Vector doubled(Vector vector);

#if HALF == 1
Large Owner::make(int value) {
  return {{key, value}};
}
int Owner::add(Empty, Aligned aligned, ...) {
  va_list list;
  va_start(list, aligned);
  const int first = va_arg(list, int);
  const Aligned second = va_arg(list, Aligned);
  va_end(list);
  return static_cast<int>(aligned.vector[0] + second.vector[3]) + first;
}
int afterEmpty(Empty, int value) {
  return value;
}
__attribute__((fastcall)) int afterByte(Byte byte, int value) {
  return byte.value * value;
}
__attribute__((regparm(3))) Real spend(Real real, Byte byte, long long wide, int last) {
  return {real.value + byte.value + (wide >> 32) + last};
}
__attribute__((regparm(2))) Large keepsItsAddress(int value, ...) {
  return {{value}};
}
__attribute__((stdcall)) int popsPadding(int first, Aligned aligned, int last) {
  return first + static_cast<int>(aligned.vector[1]) + last;
}
__attribute__((target("sse2"))) Vector doubled(Vector vector) {
  return vector + vector;
}
#else
__attribute__((target("sse2"))) static void checkVectors() {
  CHECK(doubled(Vector{1, 2, 3, 4})[2] == 6);
}

int main() {
  const Aligned aligned{{1, 2, 3, 4}};
  // A stack that is popped wrongly drifts.
  for (int round = 0; round < 100; ++round) {
    Owner owner;
    CHECK(owner.make(round).values[0] == 7 && owner.make(round).values[1] == round);
    CHECK(owner.add({}, aligned, 10, aligned) == 15);
    CHECK(afterEmpty({}, round) == round && afterByte({3}, round) == 3 * round);
    CHECK(spend({0.5}, {1}, 2LL << 32, 3).value == 6.5);
    CHECK(keepsItsAddress(round, 1).values[0] == round);
    CHECK(popsPadding(10, aligned, round) == 12 + round);
  }
  checkVectors();
}
#endif

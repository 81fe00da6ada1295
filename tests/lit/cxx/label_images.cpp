// An inline function's automatic table of labels goes when the linker drops that copy of the function.
// RUN: %cxx -DHALF=1 -c %s -o %t.o && %check-linux -DHALF=2 %s %t.o
// RUN: %cxx -DHALF=1 -fmerge-all-constants -c %s -o %t.o && %check-linux -DHALF=2 -fmerge-all-constants %s %t.o
// RUN: %cxx-win -DHALF=1 -c %s -o %t.o && %check-windows -DHALF=2 %s %t.o
#include "check.h"

#define FOUR &&even, &&odd, &&even, &&odd

inline int parity(int number) {
  void *const labels[] = {FOUR, FOUR, FOUR, FOUR, FOUR};
  goto *labels[number];
even:
  return 0;
odd:
  return 1;
}

int parityElsewhere(int number);

#if HALF == 1
int parityElsewhere(int number) {
  return parity(number);
}
#else
int main(int count, char **) {
  CHECK(parity(count + 1) == 0 && parityElsewhere(19) == 1);
}
#endif

// -ftrivial-auto-var-init fills a variable however control comes to read it.
// RUN: %check %s -w -ftrivial-auto-var-init=zero -DFILL=0
// RUN: %check %s -w -ftrivial-auto-var-init=pattern '-DFILL=(sizeof(void *) == 8 ? 0xAA : 0xFF)'
#include "check.h"

#define OPAQUE __attribute__((noinline))

OPAQUE static int isFilled(const volatile void *object, size_t size) {
  const volatile unsigned char *bytes = object;
  while (size != 0 && bytes[size - 1] == FILL)
    --size;
  return size == 0;
}

OPAQUE static void dirtyStack(void) {
  volatile char bytes[512];
  for (int index = 0; index < 512; ++index)
    bytes[index] = 0x5A;
}

OPAQUE static int inOwnInitializer(int unused) {
  long copy = copy;
  int verdict = isFilled(&verdict, sizeof verdict);
  return verdict && isFilled(&copy, sizeof copy);
}

OPAQUE static int atHeadOfSwitch(int choice) {
  switch (choice) {
    char skipped[40];
  case 1:
    return isFilled(skipped, sizeof skipped);
  }
  return 0;
}

OPAQUE static int jumpedOver(int choice) {
  if (choice)
    goto later;
  long skipped = 7;
later:
  return isFilled(&skipped, sizeof skipped);
}

OPAQUE static int inEachTurn(int turns) {
  int verdict = 1;
  for (int turn = 0; turn <= turns; ++turn) {
    char fixed[3], variable[turns + 20];
    verdict &= isFilled(fixed, sizeof fixed) && isFilled(variable, sizeof variable) &&
               isFilled(__builtin_alloca(turns + 9), turns + 9);
    fixed[0] = variable[0] = 1;
  }
  return verdict;
}

int main(void) {
  int (*const cases[])(int) = {inOwnInitializer, atHeadOfSwitch, jumpedOver, inEachTurn};
  for (int index = 0; index < 4; ++index)
    CHECK((dirtyStack(), cases[index](1)));
}

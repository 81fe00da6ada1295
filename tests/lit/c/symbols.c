// Aliases, weak symbols, labels, inline definitions, thread storage and constructors.
// 32-bit Windows would want an underscore in each label.
// RUN: %mix-64bit %s
#include "check.h"

extern int value, aliasOfValue;
extern _Thread_local int perThread;
int aliasOfFunction(void);
int overridden(void);
int renamed(void) __asm__("other_name");

inline int inlined(int x) {
  return x + 1;
}

#if HALF == 1
int value = 1;
extern int aliasOfValue __attribute__((alias("value")));
_Thread_local int perThread = 2;

static int hidden(void) {
  return 3;
}
int aliasOfFunction(void) __attribute__((alias("hidden")));
int overridden(void) {
  return 4;
}
int renamed(void) {
  return 5;
}
extern inline int inlined(int);
#else
__attribute__((weak)) int overridden(void) {
  return 0;
}
__attribute__((weak)) int onlyWeak = 6;
__attribute__((weak)) void missing(void);
static int viaWeakref(void) __attribute__((weakref("aliasOfFunction")));
int other_name(void);
int tentative[];
int tentative[3];

static int order;
__attribute__((constructor)) static void last(void) {
  order = order * 10 + 3;
}
__attribute__((constructor(2000))) static void second(void) {
  order = order * 10 + 2;
}
__attribute__((constructor(1000))) static void first(void) {
  order = 1;
}

static int count(void) {
  static int calls = 10;
  static _Thread_local int inThread;
  return ++calls + ++inThread;
}

int main(void) {
  int *volatile address = &aliasOfValue;
  CHECK(address == &value && ++perThread == 3 && aliasOfFunction() == 3 && viaWeakref() == 3);
  CHECK(overridden() == 4 && other_name() == 5 && onlyWeak == 6 && !missing);
  int (*volatile pointer)(int) = inlined;
  CHECK(inlined(1) == 2 && pointer(2) == 3 && tentative[2] == 0);
  CHECK(order == 123 && count() == 12 && count() == 14);
}
#endif

// Old-style functions, transparent unions, atomic arguments and conventions that save more.
// RUN: %mix %s -std=gnu17 -Wno-deprecated-non-prototype
#include "check.h"

#include <stdarg.h>

typedef union __attribute__((transparent_union)) {
  int *integer;
  float *real;
} Either;
struct Empty {};

int throughUnion(Either either);
int atomics(_Atomic signed char small, _Atomic _Bool flag, _Atomic double real);
#ifndef __i386__
__attribute__((preserve_most))
#endif
int saveMost(int a, double b);
__attribute__((preserve_all)) int saveAll(int a, int b);
int afterEmpty(struct Empty empty, int value);
int isLastNull(int count, ...);

#if HALF == 1
double oldStyle(small, real)
char small;
float real;
{
  return small + real;
}
int throughUnion(Either either) {
  return *either.integer;
}
int atomics(_Atomic signed char small, _Atomic _Bool flag, _Atomic double real) {
  return small + flag + (int)real;
}
int saveMost(int a, double b) {
  return a + (int)b;
}
int saveAll(int a, int b) {
  return a - b;
}
int afterEmpty(struct Empty empty, int value) {
  return value;
}
int isLastNull(int count, ...) {
  va_list list;
  va_start(list, count);
  while (--count)
    va_arg(list, int);
  return va_arg(list, void *) == 0;
}
#else
double oldStyle();

int main(void) {
  CHECK(oldStyle('\3', 1.5f) == 4.5);
  int value = 5;
  CHECK(throughUnion(&value) == 5);
  CHECK(atomics(-3, 1, 10.5) == 8);
  CHECK(saveMost(1, 2.5) == 3 && saveAll(5, 3) == 2);
  CHECK(afterEmpty((struct Empty){}, 6) == 6);
#ifdef _WIN32
  CHECK(isLastNull(5, -1, -1, -1, -1, 0));
#endif
}
#endif

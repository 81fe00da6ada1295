// A weakref keeps its target through later declarations.
// RUN: %check-itanium %s
// RUN: %check-linux -x c++ %s
#include "check.h"

#ifdef __cplusplus
extern "C" {
#endif
int real(void) {
  return 3;
}
int realValue = 4;
#ifdef __cplusplus
}
#endif

static int maybe(void) __attribute__((weakref("real")));
static int maybe(void);
static int late(void);
static int late(void) __attribute__((weakref, alias("real")));
static int absent(void) __attribute__((weakref("nowhere")));
static int absent(void);
static int value __attribute__((weakref("realValue")));
extern int value;
static int (*const table[])(void) = {maybe, absent};

int main(void) {
  CHECK(maybe() == 3 && late() == 3 && !absent && value == 4);
  CHECK(table[0]() == 3 && !table[1]);
}

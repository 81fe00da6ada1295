// An alias stays one when it is declared again, as Linux's EXPORT_SYMBOL does.
// RUN: %check-itanium %s
#include "check.h"

extern const int table[];
static const int ownTable[] = {1, 2};
extern const int table[2] __attribute__((alias("ownTable")));
extern __typeof__(table) table;
const int *tableAddress = table;

static int first = 3, second = 4;

extern int usedBefore;
static int readEarly(void) {
  return usedBefore;
}
extern int usedBefore __attribute__((alias("first")));
extern int usedBefore;

extern int declaredInBlock __attribute__((alias("second")));
static int readInBlock(void) {
  extern int declaredInBlock;
  return declaredInBlock;
}

_Thread_local int ownPerThread = 5;
extern _Thread_local int perThread __attribute__((alias("ownPerThread")));
extern _Thread_local int perThread;

static int ownFunction(void) {
  return 6;
}
int function(void) __attribute__((alias("ownFunction")));
extern __typeof__(function) function;

int main(void) {
  CHECK(tableAddress[1] == 2);
  CHECK(readEarly() == 3);
  CHECK(readInBlock() == 4);
  CHECK(perThread == 5);
  CHECK(function() == 6);
}

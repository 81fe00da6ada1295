// Flags that change what a program means. Each function would be folded otherwise without its flag.
// RUN: %check %s -O2 -fwrapv -fno-strict-aliasing -ffp-contract=off
// RUN: %cc -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=DEFAULT
// RUN: %cc -O2 -S -march=haswell %s -o - | grep vfmadd
// RUN: %cc -O2 -S -march=haswell -ffp-contract=off %s -o - | not grep vfmadd
// RUN: %cc -O2 -S -emit-llvm -ffast-math %s -o - | FileCheck %s --check-prefix=FAST
// RUN: %cc -ftrapv %s -o %t && not --crash %t
#include "check.h"

#include <limits.h>

#define OPAQUE __attribute__((noinline, weak))

// DEFAULT-LABEL: @grows(
// DEFAULT-NEXT: ret i32 1
OPAQUE int grows(int x) {
  return x + 1 > x;
}

// DEFAULT-LABEL: @overwrite(
// DEFAULT: ret i32 1
OPAQUE int overwrite(int *whole, float *real) {
  *whole = 1;
  *real = 0;
  return *whole;
}

// FAST-LABEL: @cancel(
// FAST-NEXT: ret double 0.0
OPAQUE double cancel(double x) {
  return x - x;
}

OPAQUE double multiplyAdd(double a, double b, double c) {
  return a * b + c;
}

int main(void) {
  int word;
  CHECK(!grows(INT_MAX));
  CHECK(overwrite(&word, (float *)&word) == 0);
  CHECK(cancel(__builtin_inf()) != 0);
#if __FLT_EVAL_METHOD__ == 0
  CHECK(multiplyAdd(0.1, 10, -1) == 0);
#endif
}

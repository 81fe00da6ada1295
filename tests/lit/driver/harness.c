// The harness fails a program that exits non-zero, and links halves from both compilers.
// RUN: %mix-linux %s
// RUN: not %mix-linux %s -DANSWER=41 2>&1 | FileCheck %s
// CHECK: harness.c:{{[0-9]+}}: failed: answer() == 42
#include "check.h"

#ifndef ANSWER
#define ANSWER 42
#endif

int answer(void);

#if HALF == 1
int answer(void) {
  return ANSWER;
}
#else
int main(void) {
  CHECK(answer() == 42);
}
#endif

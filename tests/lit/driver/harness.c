// The harness fails a program that exits non-zero, and links halves from both compilers.
// RUN: %mix-linux %s
// RUN: not %mix-linux %s -DANSWER=41 2>&1 | FileCheck %s
// CHECK: harness.c:{{[0-9]+}}: failed: answer() == 42
//
// An expected failure is status 1, and not an internal error or a signal.
// RUN: echo '#pragma clang __debug crash' > %t.c && export LLVM_DISABLE_SYMBOLIZATION=1
// RUN: not not %cc -c %t.c -o %t.o 2>&1 | grep 'status 70, not 1'
// RUN: not --status 70 %cc -c %t.c -o %t.o && not not --crash %cc -c %t.c -o %t.o
// No test gets round that by the shell's negation, or by LLVM's own program.
// RUN: not grep -rE 'RUN:(.*[ ({])?(!|\S*/not) +(env +(\S+ +)*)?%%' %root/tests/lit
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

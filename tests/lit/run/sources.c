// tenon run builds sources, and passes on the arguments, the streams and the exit status.
// clang-format off
// RUN: rm -rf %t.tmp && mkdir %t.tmp && export TMPDIR=%t.tmp
// RUN: echo input | { %run -DSTATUS=7 %s -- 'a "b"' -o '' 2> %t.err; echo "status $?"; } > %t.out
// RUN: FileCheck %s < %t.out && grep -qx complaint %t.err
// RUN: test -z "$(ls %t.tmp)" && unset TMPDIR
// RUN: echo input | { %run %win -DSTATUS=7 %s -- 'a "b"' -o '' 2> %t.err; echo "status $?"; } > %t.out
// RUN: FileCheck %s < %t.out && test "$(tr -d '\r' < %t.err)" = complaint
// CHECK: [a "b"][-o][]
// CHECK-NEXT: input
// CHECK-NEXT: status 7
// clang-format on
#include <stdio.h>

int main(int argc, char **argv) {
  for (int index = 1; index < argc; ++index)
    printf("[%s]", argv[index]);
  putchar('\n');
  for (int character; (character = getchar()) != EOF;)
    putchar(character);
  fputs("complaint\n", stderr);
  return STATUS;
}

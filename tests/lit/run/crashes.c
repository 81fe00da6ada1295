// A crash never exits with status 0.
// RUN: %cc-win %s -o %t.exe && %run %t.exe -- none
// RUN: { %run %t.exe -- fault; echo "status $?"; } 2>&1 | FileCheck %s --check-prefix=WINE
// RUN: not --status %if conda-forge %{ 9 %} %else %{ 3 %} %run %t.exe -- abort
// RUN: not %run %t.exe -- recursion
// RUN: not %run %t.exe -- zero-low-byte
// RUN: { %run %s -- fault; echo "status $?"; } 2>&1 | FileCheck %s
// WINE: Unhandled page fault
// WINE-NEXT: status 5
// CHECK: tenon: Segmentation fault
// CHECK-NEXT: status 139
#include <stdlib.h>
#include <string.h>

void RaiseException(unsigned long code, unsigned long flags, unsigned long count, void *arguments);

static int recurse(volatile int depth) {
  return depth < 0 ? 0 : recurse(depth + 1) + depth;
}

int main(int argc, char **argv) {
  if (!strcmp(argv[1], "fault"))
    *(volatile int *)NULL = 0;
  if (!strcmp(argv[1], "abort"))
    abort();
  if (!strcmp(argv[1], "recursion"))
    recurse(0);
#ifdef _WIN32
  if (!strcmp(argv[1], "zero-low-byte"))
    RaiseException(0xE0000100, 0, 0, NULL);
#endif
}

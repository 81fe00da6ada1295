// The stack cookie ends a program that overruns a buffer, and control-flow guard links.
// RUN: %cc-win -fstack-protector-all %s -o %t.exe
// RUN: %run %t.exe | grep returned
// RUN: not --status 9 %run %t.exe -- overrun > %t.out && not grep returned %t.out
// RUN: %clang-win -Xclang -cfguard -Wl,/guard:cf %s -o %t.exe && %run %t.exe | grep returned
// RUN: llvm-readobj --coff-load-config %t.exe | FileCheck %s
// CHECK: SecurityCookie: 0x14
// CHECK: GuardCFCheckDispatch: 0x14
// CHECK: CF_FUNCTION_TABLE_PRESENT
#include <stdio.h>
#include <string.h>

static void fill(size_t size) {
  char buffer[16];
  memset(buffer, 1, size);
}

int main(int argc, char **argv) {
  void (*volatile call)(size_t) = fill;
  call(argc == 1 ? 16 : 24);
  puts("returned");
}

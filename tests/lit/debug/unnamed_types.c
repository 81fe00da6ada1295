// C's unnamed types, of which <windows.h> is full, have CodeView records.
// RUN: %cc-win -g %s -o %t.exe && %run %t.exe
// RUN: llvm-pdbutil dump --types %t.pdb | FileCheck %s
// RUN: %cc-win32 -g -O2 %s -o %t.exe && %run %t.exe
// CHECK-DAG: name = `HighPart`
// CHECK-DAG: name = `across`
#include <windows.h>

enum { Success };

int main(void) {
  struct {
    int across;
  } point = {Success};
  LARGE_INTEGER wide = {.QuadPart = 1};
  return point.across + wide.HighPart;
}

// Programs get Microsoft's runtime DLLs where they are installed, and otherwise Wine's.
// REQUIRES: conda-forge
// RUN: %cc-win %s -o %t.exe
// RUN: %run %t.exe | FileCheck %s -DMAKER=Microsoft
// RUN: env TENON_DATA_DIR=%t.absent %run %t.exe | FileCheck %s -DMAKER=Wine
// CHECK: vcruntime140: [[MAKER]]
// CHECK: msvcp140: [[MAKER]]
// CHECK: ucrtbase: [[MAKER]]
#include "check.h"

#include <string.h>
#include <windows.h>

// Wine marks its own DLLs just after the DOS header.
static void report(const char *name) {
  const IMAGE_DOS_HEADER *image = (const IMAGE_DOS_HEADER *)LoadLibraryA(name);
  CHECK(image);
  printf("%s: %s\n", name, memcmp(image + 1, "Wine", 4) ? "Microsoft" : "Wine");
}

int main(void) {
  report("vcruntime140");
  report("msvcp140");
  report("ucrtbase");
}

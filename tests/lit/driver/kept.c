// Flags that put more in the object file than the program needs.
// RUN: %cc -O2 -S %s -o - | not grep -e constant -e variable
// RUN: %cc -O2 -S %s -o - -fkeep-static-consts | FileCheck %s --implicit-check-not=variable:
// RUN: %cc -O2 -S %s -o - -fkeep-persistent-storage-variables | FileCheck %s --check-prefixes=CHECK,ALL
// CHECK-DAG: constant:
// ALL-DAG: variable:
// RUN: %cc -c %s -o %t.o -frecord-command-line -DMARKER
// RUN: llvm-readelf -p .GCC.command.line %t.o | grep MARKER

static const int constant = 1;
static int variable = 2;

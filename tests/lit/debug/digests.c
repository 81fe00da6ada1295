// DWARF 5 has the digests of the source files unless it is for gdb, which reads none.
//
// RUN: %cc -g -c %s -o %t.o && llvm-dwarfdump --debug-line %t.o | FileCheck %s --implicit-check-not=md5_checksum
// RUN: %cc -glldb -c %s -o %t.o && llvm-dwarfdump --debug-line %t.o | FileCheck %s --check-prefixes=CHECK,DIGEST
// CHECK: digests.c"
// DIGEST: md5_checksum:
int main(void) {
  return 0;
}

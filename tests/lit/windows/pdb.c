// -g links a PDB that has the program's functions and lines.
// RUN: %cc-win -g %s -o %t.exe && %run %t.exe
// RUN: llvm-pdbutil dump --symbols -l %t.pdb | FileCheck %s
// CHECK-DAG: pdb.c (MD5
// CHECK-DAG: S_GPROC32 {{.*}} `twice`
// CHECK-DAG: S_LOCAL {{.*}} `value`
int twice(int value) {
  return 2 * value;
}

int main(void) {
  return twice(0);
}

// CodeView names each function's calling convention, and has the constants that code uses.
// RUN: %cxx-win32 -g %s -o %t.exe
// RUN: llvm-pdbutil dump --types %t.pdb | FileCheck %s
// RUN: llvm-pdbutil dump --globals %t.pdb | FileCheck %s --check-prefix=CONSTANTS
// CHECK-DAG: conv = thiscall
// CHECK-DAG: conv = stdcall
// CHECK-DAG: conv = fastcall
// CHECK-DAG: conv = vectorcall
// CONSTANTS: S_CONSTANT {{.*}} `sizes::limit`
// CONSTANTS-NEXT: value = 77

namespace sizes {
constexpr int limit = 77;
}
struct Owner {
  int method() { return sizes::limit; }
};
void __stdcall standard(int) {}
void __fastcall fast(int) {}
__attribute__((target("sse2"))) void __vectorcall vector(int) {}

int main() {
  return Owner().method() != 77;
}

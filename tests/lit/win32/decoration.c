// The symbols of C functions under each convention, in objects and in `tenon abi`.
// RUN: %cc-win32 -c %s -o %t.o && llvm-nm -p %t.o | FileCheck %s
// RUN: %tenon abi show --target=i686-pc-windows-msvc %s | FileCheck %s --check-prefixes=CHECK,PLAN

// CHECK-DAG: {{ _plain(,|$)}}
void plain(int value) {}

// CHECK-DAG: _standard@16
// PLAN-DAG: stdcall, pops 16 bytes
// PLAN-DAG: number: double -> stack+4
// PLAN-DAG: result: long long <- eax, edx
long long __stdcall standard(char letter, double number, int last) {
  return last;
}

// CHECK-DAG: @fast@16
// PLAN-DAG: fastcall, pops 8 bytes
// PLAN-DAG: first: int -> ecx
// PLAN-DAG: second: int -> edx
// PLAN-DAG: result: float <- st0
float __fastcall fast(long long wide, int first, int second) {
  return second;
}

// CHECK-DAG: vectors@@12
// PLAN-DAG: real: double -> xmm0
void __vectorcall vectors(int whole, double real) {}

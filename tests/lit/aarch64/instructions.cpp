// What only the instructions show: hardening, atomics, and the width of volatile accesses.
// RUN: %cxx-aarch64 -O2 -S %s -o - | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: %cxx-aarch64 -O2 -S %s -o - -march=armv8.5-a -mbranch-protection=standard \
// RUN:   | FileCheck %s --check-prefixes=CHECK,HARD
// RUN: %cxx-aarch64 -c %s -o %t.o -mbranch-protection=standard
// RUN: llvm-readelf --notes %t.o | FileCheck %s --check-prefix=NOTE
// RUN: %check-aarch64 -mbranch-protection=pac-ret+leaf+b-key+bti -fstack-protector-all -fstack-clash-protection %s
// NOTE: aarch64 feature: BTI, PAC

struct Register {
  volatile unsigned char low : 8;
  volatile unsigned high : 8;
};

extern "C" {
// CHECK-LABEL: {{^}}add:
// PLAIN: __aarch64_ldadd4_acq_rel
// HARD: bti c
// HARD: ldaddal
int add(int *counter) {
  return __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST);
}

// CHECK-LABEL: {{^}}high:
// CHECK: ldr w{{[0-9]+}}, [x0]
unsigned high(Register *device) {
  return device->high;
}

// CHECK-LABEL: {{^}}signs:
// HARD: paciasp
// HARD: retaa
int signs(int (*callee)()) {
  return callee() + 1;
}

// CHECK-LABEL: {{^}}exempt:
// CHECK-NOT: pac
// CHECK: ret{{$}}
__attribute__((target("branch-protection=none"))) int exempt(int (*callee)()) {
  return callee() + 1;
}
}

int main() {
  try {
    return signs([]() -> int { throw 0; });
  } catch (int status) {
    return status;
  }
}

// What is not written for AArch64 is refused by name, where the program asks for it.
// RUN: not %cc-aarch64 -march=armv9-a+sme -ferror-limit=0 -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: for flag in -mabi=aapcs-soft -msve-vector-bits=256 -fptrauth-calls -fptrauth-indirect-gotos -faapcs-bitfield-load; do \
// RUN:   { %cc-aarch64 -march=armv9-a $flag -c -xc /dev/null -o %t.o 2>&1 || true; } | grep "unsupported option '${flag%%%%=*}" || exit; done
// RUN: echo 'double same(double x) { return x; }' | not %cc-aarch64 -mgeneral-regs-only -c -xc - -o %t.o 2>&1 | grep 'floating-point registers'

// CHECK: refused.c:[[@LINE+1]]:{{.*}} SME's streaming mode
void streaming(void) __arm_streaming {}

// CHECK: error: Tenon cannot compile the type '__SVInt32_t'
__SVInt32_t scalable(__SVInt32_t x) {
  return x;
}

// What is not written for AArch64 is refused by name, where the program asks for it.
// RUN: not %cc-aarch64 -march=armv9-a+sme -ferror-limit=0 -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: for flag in -mabi=aapcs-soft -msve-vector-bits=256 -fptrauth-calls -fptrauth-indirect-gotos -fno-aapcs-bitfield-width; do \
// RUN:   { %cc-aarch64 -march=armv9-a $flag -c -xc /dev/null -o %t.o 2>&1 || true; } | grep "unsupported option '${flag%%%%=*}" || exit; done
// RUN: echo 'double same(double x) { return x; }' | not %cc-aarch64 -mgeneral-regs-only -c -xc - -o %t.o 2>&1 | grep 'floating-point registers'
#include <arm_neon.h>

float32x4_t neon(float32x4_t x, const float *memory) {
  x = vaddq_f32(x, x);
  // CHECK-NOT: vaddq_f32'
  // CHECK: refused.c:[[@LINE+1]]:7: error: Tenon cannot compile the NEON intrinsic 'vmaxq_f32'
  x = vmaxq_f32(x, x);
  // CHECK: refused.c:[[@LINE+1]]:10: error: Tenon cannot compile the NEON intrinsic 'vld1q_f32'
  return vld1q_f32(memory);
}

// CHECK: refused.c:[[@LINE+1]]:{{.*}} the calling convention 'ms_abi'
__attribute__((ms_abi)) void windows(void) {}

// CHECK: refused.c:[[@LINE+1]]:{{.*}} SME's streaming mode
void streaming(void) __arm_streaming {}

// CHECK: error: Tenon cannot compile the type '__SVInt32_t'
__SVInt32_t scalable(__SVInt32_t x) {
  return x;
}

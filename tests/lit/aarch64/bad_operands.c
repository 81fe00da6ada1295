// What Sema lets through to AArch64's builtins, and no instruction takes, is an error at its place.
// RUN: not %cc-aarch64 -march=armv9.4-a+d128 -g -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %cc-aarch64 -DCOMPLEX -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=COMPLEX
#include <arm_acle.h>

#ifdef COMPLEX
int exchanges(_Complex float *number) {
  // COMPLEX: bad_operands.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_arm_ldrex'
  const _Complex float seen = __builtin_arm_ldrex(number);
  // COMPLEX: bad_operands.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_arm_strex'
  return __builtin_arm_strex(seen, number);
}
#else
uint64_t reads(void) {
  // CHECK-DAG: bad_operands.c:[[@LINE+1]]:{{.*}} error: invalid register "unknown"
  return __arm_rsr64("unknown");
}

void writes(__uint128_t value) {
  // CHECK-DAG: bad_operands.c:[[@LINE+1]]:{{.*}} error: expected writable system register
  __arm_wsr128("unknown", value);
}
#endif

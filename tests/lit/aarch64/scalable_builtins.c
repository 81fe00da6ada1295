// The intrinsics of SVE and SME are refused at their calls, also those that move NEON's vectors.
// RUN: not %cc-aarch64 -march=armv9-a+sme -ferror-limit=0 -g -c %s -o %t.o 2>&1 | FileCheck %s
#include <arm_neon_sve_bridge.h>
#include <arm_sme.h>

uint64_t counts(void) {
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_sve_svcntb'
  uint64_t bytes = svcntb();
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_sme_svcntsb'
  return bytes + svcntsb();
}

int32x4_t bridges(int32x4_t vector) {
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_sve_svdup_neonq_s32'
  svint32_t scalable = svdup_neonq(vector);
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_sve_svset_neonq_s32'
  scalable = svset_neonq_s32(scalable, vector);
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_sve_svget_neonq_s32'
  return svget_neonq(scalable);
}

void state(uint64_t *words) {
  // CHECK-DAG: scalable_builtins.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_arm_get_sme_state'
  __builtin_arm_get_sme_state(words, words + 1);
}

// SVE's types are refused at the line that uses them.
// RUN: not %cc-aarch64 -march=armv8-a+sve -g -c %s -o %t.o 2>&1 | FileCheck %s
#include <arm_sve.h>

// CHECK-DAG: scalable_vectors.c:[[@LINE+1]]:{{.*}} the type '__SVInt32_t'
svint32_t passes(svint32_t value) {
  return value + value;
}

int subscripts(svint16_t *vector) {
  // CHECK-DAG: scalable_vectors.c:[[@LINE+1]]:{{.*}} the type '__SVInt16_t'
  (*vector)[1] = (*vector)[0];
  // CHECK-DAG: scalable_vectors.c:[[@LINE+1]]:{{.*}} error:
  return __builtin_vectorelements(*vector);
}

void computes(svfloat32_t *real, svint64_t *integer, svbool_t *mask) {
  // CHECK-DAG: scalable_vectors.c:[[@LINE+1]]:{{.*}} the type '__SVFloat32_t'
  *real = -*real * 2.0F + (svfloat32_t){};
  *integer = (~*integer << 2) == *integer;
  *mask = *mask & *mask;
  (void)(*real)[0];
  (void)passes(svdup_s32(1))[0];
}

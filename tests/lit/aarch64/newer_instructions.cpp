// The extensions that qemu lacks give the instructions that Arm's manual names for them.
// RUN: %cxx-aarch64 -march=armv9.5-a+ls64+memtag+gcs+d128+rcpc3+lut+faminmax -O2 -S %s -o - | FileCheck %s
// RUN: %cxx-aarch64 -march=armv9.5-a+ls64+memtag+gcs+d128+rcpc3+lut+faminmax -c %s -o %t.o
#include <arm_acle.h>
#include <arm_neon.h>

constexpr int one() {
  return 1;
}

extern "C" {
// CHECK-LABEL: copies:
// CHECK: ld64b [[FIRST:x[0-9]+]], [x1]
// CHECK: st64bv x0, [[FIRST]], [x0]
uint64_t copies(void *to, const void *from) {
  return __arm_st64bv(to, __arm_ld64b(from));
}

// CHECK-LABEL: fills:
// CHECK: setgp [x0]!, x2!, x1
void *fills(void *to, int byte, uint64_t size) {
  return __arm_mops_memset_tag(to, byte, size);
}

// CHECK-LABEL: switches:
// CHECK: gcsss1 x0
// CHECK: gcsss2
void *switches(void *stack) {
  return __gcsss(stack);
}

// CHECK-LABEL: registers:
// CHECK: msrr TTBR0_EL1, x0, x1
// CHECK: msr DAIFSet, #1
// CHECK: mrrs x0, x1, TTBR1_EL1
__uint128_t registers(__uint128_t value) {
  __arm_wsr128("ttbr0_el1", value);
  __arm_wsr("daifset", one());
  return __arm_rsr128("3:0:2:0:1");
}

// The length, the count less one, the stride and the reuse distance start at bits 0, 22, 38 and 60.
// CHECK-LABEL: prefetches:
// CHECK: mov [[RANGE:x[0-9]+]], #64
// CHECK-DAG: movk [[RANGE]], #192, lsl #16
// CHECK-DAG: movk [[RANGE]], #8192, lsl #32
// CHECK-DAG: movk [[RANGE]], #57344, lsl #48
// CHECK: rprfm pstkeep, [[RANGE]], [x0]
// CHECK: prfm pstl2keep, [x0]
void prefetches(const void *address) {
  __pldx_range(one(), 0, 64, 4, 128, 40000, address);
  __pldx(one(), one(), 0, address);
}

// CHECK-LABEL: prefetchesAtAnyDistance:
// CHECK: clz
// CHECK: rprfm pldkeep
void prefetchesAtAnyDistance(const void *address, uint64_t distance) {
  __pldx_range(0, 0, 64, 4, 128, distance, address);
}

// CHECK-LABEL: vectors:
// CHECK: ldap1 { v0.d }[1], [x0]
// CHECK: famax v0.2d, v0.2d, v1.2d
// CHECK: luti4 v0.16b, { v0.16b }, v2[1]
uint8x16_t vectors(const double *address, float64x2_t a, float64x2_t b, uint8x16_t indices) {
  a = vamaxq_f64(vldap1q_lane_f64(address, a, one()), b);
  return vluti4q_laneq_u8(vreinterpretq_u8_f64(a), indices, one());
}
}

// A few of each family of NEON's intrinsics, with the values that Arm's manual gives them.
// RUN: %check-aarch64 %s
#include "Inputs/lanes.h"

#include <math.h>

static void arithmetic(void) {
  const int16x4_t a = MAKE(int16x4_t, 1, -2, 300, -32768), b = MAKE(int16x4_t, 4, 5, -7, -1);
  LANES(vabd_s16(a, b), 3, 7, 307, 32767);
  LANES(vhadd_s16(a, b), 2, 1, 146, -16385);
  LANES(vrhadd_s16(a, b), 3, 2, 147, -16384);
  LANES(vmax_u16((uint16x4_t)a, (uint16x4_t)b), 4, 65534, 65529, 65535);
  LANES(vmull_s16(a, b), 4, -10, -2100, 32768);
  LANES(vabs_s16(a), 1, 2, 300, -32768);
  LANES(vclz_s16(MAKE(int16x4_t, 0, 1, -1, 256)), 16, 15, 0, 7);
  LANES(vaddhn_s32(MAKE(int32x4_t, 0x1ffff, -1), MAKE(int32x4_t, 1)), 2, -1);
  LANES(vmul_p8(MAKE(poly8x8_t, 3, 7), MAKE(poly8x8_t, 3, 5)), 5, 27);
  LANES(vpadd_s16(a, b), -1, -32468, 9, -8);
  LANES(vpadal_s16(MAKE(int32x2_t, 10, 20), a), 9, -32448);
  CHECK(vaddlv_s16(a) == -32469 && vminv_s16(b) == -7);
  CHECK(vaddvq_u8(vdupq_n_u8(MAKE(uint8_t, 17))) == 16);

  const float32x4_t x = MAKE(float32x4_t, 1, 4, 9, 16);
  LANES(vsqrtq_f32(x), 1, 2, 3, 4);
  LANES(vfmaq_laneq_f32(x, x, x, 1), 5, 20, 45, 80);
  LANES(vfms_laneq_f64(MAKE(float64x1_t, 1), MAKE(float64x1_t, 2), MAKE(float64x2_t, 3, 5), 1), -9);
  LANES(vmaxnm_f32(MAKE(float32x2_t, NAN, 1), MAKE(float32x2_t, 2, 0)), 2, 1);
  CHECK(isnan(vmaxvq_f32(MAKE(float32x4_t, 1, NAN))) && vaddvq_f32(x) == 30);
  CHECK(vmulxs_f32(MAKE(float, 0), MAKE(float, INFINITY)) == 2);
}

static void saturation(void) {
  LANES(vqadd_s16(MAKE(int16x4_t, 32000, -32000, 1), MAKE(int16x4_t, 999, -999, 2)), 32767, -32768,
        3);
  LANES(vqmovun_s32(MAKE(int32x4_t, -5, 70000, 9)), 0, 65535, 9);
  LANES(vqrdmulh_lane_s16(MAKE(int16x4_t, 3, -32768), MAKE(int16x4_t, 0, 16384), 1), 2, -16384);
  CHECK(vqsubb_u8(MAKE(uint8_t, 3), 5) == 0 && vqnegh_s16(MAKE(int16_t, -32768)) == 32767);
  CHECK(vqmovnd_s64(MAKE(int64_t, 1L << 40)) == INT32_MAX);
  CHECK(vqdmlalh_lane_s16(MAKE(int32_t, 1), 3, MAKE(int16x4_t, 0, 0, 7), 2) == 43);
  CHECK(vsqaddb_u8(MAKE(uint8_t, 10), -20) == 0);
}

static void shifts(void) {
  const int32x2_t a = MAKE(int32x2_t, -7, 7);
  LANES(vshl_s32(a, MAKE(int32x2_t, -1, 2)), -4, 28);
  LANES(vshr_n_s32(a, 32), -1, 0);
  LANES(vshr_n_u32((uint32x2_t)a, 32), 0, 0);
  LANES(vrsra_n_s32(a, a, 1), -10, 11);
  LANES(vshll_n_s32(a, 32), -7 * (1L << 32), 7L << 32);
  LANES(vqshlu_n_s32(a, 30), 0, UINT32_MAX);
  LANES(vqrshrn_n_s32(MAKE(int32x4_t, 6, 1 << 30), 2), 2, 32767);
  CHECK(vshrd_n_u64(MAKE(uint64_t, -1), 64) == 0 && vslid_n_u64(MAKE(uint64_t, 255), 2, 4) == 47);
  CHECK(vqshlb_n_s8(MAKE(int8_t, 100), 1) == 127);
}

static void comparisons(void) {
  const float32x4_t x = MAKE(float32x4_t, -3, -0.0, 2, NAN);
  LANES(vcgezq_f32(x), 0, ~0U, ~0U, 0);
  LANES(vcaltq_f32(x, vdupq_n_f32(2.5F)), 0, ~0U, ~0U, 0);
  LANES(vtst_u32(MAKE(uint32x2_t, 6, 6), MAKE(uint32x2_t, 1, 2)), 0, ~0U);
  LANES(vbslq_f32(vceqzq_f32(x), vdupq_n_f32(8), vdupq_n_f32(1)), 1, 8, 1, 1);
  CHECK(vcgtd_u64(MAKE(uint64_t, -1), 1) == ~0UL && vcgtd_s64(MAKE(int64_t, -1), 1) == 0);
}

static void conversions(void) {
  const float32x4_t x = MAKE(float32x4_t, 2.5, -1.5, 1e20, NAN);
  LANES(vcvtq_s32_f32(x), 2, -1, INT32_MAX, 0);
  LANES(vcvtnq_s32_f32(x), 2, -2, INT32_MAX, 0);
  LANES(vcvtaq_u32_f32(x), 3, 0, UINT32_MAX, 0);
  LANES(vcvtq_n_s32_f32(x, 4), 40, -24, INT32_MAX, 0);
  LANES(vcvt_f32_u32(MAKE(uint32x2_t, 1U << 31, 3)), 0x1p31, 3);
  LANES(vcvt_f32_f16(vcvt_f16_f32(MAKE(float32x4_t, 2049, 0.5))), 2048, 0.5);
  LANES(vcvtx_f32_f64(MAKE(float64x2_t, 1 + 0x1p-40, 1)), 1 + 0x1p-23, 1);
  LANES(vrndm_f32(vget_low_f32(x)), 2, -2);
  LANES(vmovl_s16(MAKE(int16x4_t, -1, 2)), -1, 2);
}

static void lanes(void) {
  const uint16x4_t a = MAKE(uint16x4_t, 0, 1, 2, 3), b = MAKE(uint16x4_t, 4, 5, 6, 7);
  LANES(vext_u16(a, b, 3), 3, 4, 5, 6);
  LANES(vdupq_lane_u16(b, 2), 6, 6, 6, 6, 6, 6, 6, 6);
  LANES(vset_lane_u16(vget_lane_u16(b, 3), a, 1), 0, 7, 2, 3);
  LANES(vzip_u16(a, b), {{0, 4, 1, 5}, {2, 6, 3, 7}});
  LANES(vuzp_u16(a, b), {{0, 2, 4, 6}, {1, 3, 5, 7}});
  LANES(vtrn_u16(a, b), {{0, 4, 2, 6}, {1, 5, 3, 7}});

  const uint8x8_t table = MAKE(uint8x8_t, 10, 11, 12, 13, 14, 15, 16, 17);
  const uint8x8_t indices = MAKE(uint8x8_t, 7, 8, 15, 23, 24, 31, 255, 0);
  LANES(vtbl1_u8(table, indices), 17, 0, 0, 0, 0, 0, 0, 10);
  const uint8x8x3_t three = {{table, table + 10, table + 20}};
  LANES(vtbx3_u8(vdup_n_u8(1), three, indices), 17, 20, 27, 37, 1, 1, 1, 10);
  LANES(vqtbl1_u8(vcombine_u8(table, table), indices), 17, 10, 17, 0, 0, 0, 0, 10);
}

static void memory(void) {
  int32_t words[] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, *next = words;
  LANES(vld1q_s32(words + 1), 1, 2, 3, 4);
  LANES(vld3_s32(words), {{0, 3}, {1, 4}, {2, 5}});
  LANES(vld1_s32_x2(words), {{0, 1}, {2, 3}});
  LANES(vld2_dup_s32(words + 4), {{4, 4}, {5, 5}});
  const int32x2x2_t pair = vld2_lane_s32(words + 7, vld2_s32(next++), 1);
  LANES(pair, {{0, 7}, {1, 8}});
  vst2_s32(next, pair);
  vst1_lane_s32(words, pair.val[0], 1);
  LANES(vld1q_s32(words), 7, 0, 1, 7);
  CHECK(next == words + 1);

  // A vector's store may change an object of any type.
  float real = MAKE(float, 1);
  vst1_lane_u32((uint32_t *)&real, vdup_n_u32(0x40000000), 0);
  CHECK(real == 2);
}

int main(void) {
  arithmetic();
  saturation();
  shifts();
  comparisons();
  conversions();
  lanes();
  memory();
}

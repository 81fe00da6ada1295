// The extensions of NEON that qemu has, with known values.
// RUN: %check-aarch64 -march=armv8.6-a+aes+sha2+sha3+sm4+fp16+fp16fml %s
#include "Inputs/lanes.h"

#include <arm_bf16.h>
#include <arm_fp16.h>

static void cryptography(void) {
  // The first round of the example in FIPS 197, appendix B.
  const uint8x16_t text = MAKE(uint8x16_t, 0x32, 0x43, 0xf6, 0xa8, 0x88, 0x5a, 0x30, 0x8d, 0x31,
                               0x31, 0x98, 0xa2, 0xe0, 0x37, 0x07, 0x34);
  const uint8x16_t key = MAKE(uint8x16_t, 0x2b, 0x7e, 0x15, 0x16, 0x28, 0xae, 0xd2, 0xa6, 0xab,
                              0xf7, 0x15, 0x88, 0x09, 0xcf, 0x4f, 0x3c);
  const uint8x16_t mixed = vaesmcq_u8(vaeseq_u8(text, key));
  LANES(vget_low_u8(mixed), 0x04, 0x66, 0x81, 0xe5, 0xe0, 0xcb, 0x19, 0x9a);
  CHECK(vmaxvq_u8(vaesdq_u8(vaesimcq_u8(mixed), vdupq_n_u8(0)) ^ key ^ text) == 0);

  CHECK(vmull_p64(MAKE(poly64_t, 3UL << 62), 6) == (poly128_t)5 << 63);
  CHECK(vsha1h_u32(MAKE(uint32_t, 5)) == 0x40000001);
  LANES(vsha256su0q_u32(MAKE(uint32x4_t, 5, 1), vdupq_n_u32(0)), 0x02004005, 1);
  const uint64x2_t a = MAKE(uint64x2_t, 12, 1), b = MAKE(uint64x2_t, 10, 0);
  LANES(vxarq_u64(a, b, 1), 3, 1UL << 63);
  LANES(vbcaxq_u64(b, a, b), 14, 1);
  LANES(vsm3ss1q_u32(MAKE(uint32x4_t, 0, 0, 0, 1), vdupq_n_u32(1), vdupq_n_u32(2)), 0, 0, 0,
        4099 << 7);
}

static void products(void) {
  const int8x8_t a = MAKE(int8x8_t, 1, 2, 3, 4, -1, -1, -1, -1);
  LANES(vdot_s32(vdup_n_s32(100), a, a), 130, 104);
  LANES(vusdot_s32(vdup_n_s32(0), (uint8x8_t)a, a), 30, -1020);
  const int8x16_t matrix = vcombine_s8(a, vdup_n_s8(2));
  LANES(vmmlaq_s32(vdupq_n_s32(0), matrix, matrix), 34, 12, 12, 32);
  CHECK(vqrdmlahh_s16(MAKE(int16_t, 5), 16384, 100) == 55);

  // (1 + 2i)(3 + 4i), and (1 + 2i) + i(3 + 4i).
  const float32x2_t x = MAKE(float32x2_t, 1, 2), y = MAKE(float32x2_t, 3, 4);
  LANES(vcmla_rot90_f32(vcmla_f32(vdup_n_f32(0), x, y), x, y), -5, 10);
  LANES(vcadd_rot90_f32(x, y), -3, 5);
  LANES(vrnd32z_f32(MAKE(float32x2_t, -2.7, 1e12)), -2, -0x1p31);
}

static void shortFloats(void) {
  const float16x4_t h = MAKE(float16x4_t, 1, -2, 3, 0.5);
  LANES(vfma_f16(h, h, h), 2, 2, 12, 0.75);
  LANES(vfmlal_high_f16(vdup_n_f32(1), h, h), 10, 1.25);
  CHECK(vmaxv_f16(h) == 3 && vcageh_f16(h[1], h[0]) == 65535 && vcvtmh_s32_f16(-h[3]) == -1);

  const bfloat16x4_t b = vcvt_bf16_f32(MAKE(float32x4_t, 1, 2, 257, 259));
  LANES(vcvt_f32_bf16(b), 1, 2, 256, 260);
  LANES(vbfdot_f32(vdup_n_f32(1), b, b), 6, 133137);
}

// The integers have their full width. Clang 22 converts only 16 bits.
static void fixedPointHalves(void) {
  const float16_t real = MAKE(float16_t, 1000);
  CHECK(vcvth_n_s16_f16(real, 8) == 32767 && vcvth_n_u16_f16(real, 8) == 65535);
  CHECK(vcvth_n_s32_f16(-real, 8) == -256000 && vcvth_n_u32_f16(real, 8) == 256000);
  CHECK(vcvth_n_s64_f16(-real, 16) == -65536000 && vcvth_n_u64_f16(real, 16) == 65536000);
  const int32_t fixed = MAKE(int32_t, 256000);
  CHECK(vcvth_n_f16_s32(-fixed, 8) == -1000 && vcvth_n_f16_u32(fixed, 8) == 1000);
  CHECK(vcvth_n_f16_s64(-fixed, 9) == -500 && vcvth_n_f16_u64(fixed, 9) == 500);
  CHECK(vcvth_n_f16_s16(MAKE(int16_t, -24), 4) == -1.5);
}

int main(void) {
  cryptography();
  products();
  shortFloats();
  fixedPointHalves();
}

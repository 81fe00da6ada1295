// The intrinsics that Clang gets wrong or crashes on, so that it cannot be their oracle.
// RUN: %cc -O2 -S %s -o - | FileCheck %s
// RUN: %cc -O2 -S -ffp-model=strict %s -o - | FileCheck %s
// RUN: %cc -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// RUN: %cc -c %s -o %t.o && %cc -c -ffp-model=strict %s -o %t.o
// RUN: %cc -O2 -flto -shared -ffp-model=strict %s -o %t.so
// RUN: %cc-win -O2 -S %s -o - | FileCheck %s --check-prefix=WINDOWS
// RUN: not %cc -c -DREFUSED %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED
#include <immintrin.h>

#define FOR(features) __attribute__((target(features)))

// IR-LABEL: @encrypt(
// IR: [[RESULTS:%.*]] = {{.*}}@llvm.x86.aesenc128kl
// IR-DAG: [[STATUS:%.*]] = extractvalue {{.*}} [[RESULTS]], 0
// IR-DAG: [[SUCCEEDED:%.*]] = icmp eq i8 [[STATUS]], 0
// IR-DAG: [[BLOCK:%.*]] = extractvalue {{.*}} [[RESULTS]], 1
// IR: select i1 [[SUCCEEDED]], <2 x i64> [[BLOCK]], <2 x i64> zeroinitializer
// CHECK-LABEL: encrypt:
// CHECK: aesenc128kl (%rsi), %xmm0
// CHECK: sete %al
FOR("kl") unsigned char encrypt(__m128i *output, __m128i block, const void *handle) {
  return _mm_aesenc128kl_u8(output, block, handle);
}

// IR-LABEL: @decryptEight(
// IR: [[SUCCEEDED:%.*]] = icmp eq i8 {{.*}}, 0
// IR-COUNT-8: select i1 [[SUCCEEDED]], <2 x i64> %{{.*}}, <2 x i64> zeroinitializer
// CHECK-LABEL: decryptEight:
// CHECK: movaps 112(%rsi), %xmm7
// CHECK: aesdecwide256kl (%rdx)
// CHECK: 112(%rdi)
FOR("kl,widekl") unsigned char decryptEight(__m128i *output, __m128i *input, const void *handle) {
  return _mm_aesdecwide256kl_u8(output, input, handle);
}

// CHECK-LABEL: compareQuietly:
// CHECK: vcmpltps {sae}, %zmm1, %zmm0, %k0
FOR("avx512f") __mmask16 compareQuietly(__m512 left, __m512 right) {
  return _mm512_cmp_round_ps_mask(left, right, _CMP_LT_OS, _MM_FROUND_NO_EXC);
}

// CHECK-LABEL: maskedExtreme:
// CHECK: vminmaxph $1, %xmm2, %xmm1, %xmm0 {%k1}
FOR("avx10.2") __m128h maskedExtreme(__m128h fallback, __mmask8 mask, __m128h left, __m128h right) {
  return _mm_mask_minmax_ph(fallback, mask, left, right, 1);
}

// CHECK-LABEL: wideExtreme:
// CHECK: vminmaxbf16 $1, %zmm1, %zmm0, %zmm0
FOR("avx10.2") __m512bh wideExtreme(__m512bh left, __m512bh right) {
  return _mm512_minmax_pbh(left, right, 1);
}

// CHECK-LABEL: largestHalf:
// CHECK-COUNT-4: vmaxph {{.*}}%zmm
// CHECK: vmaxsh
// CHECK-NOT: vmax
// CHECK: ret
FOR("avx512fp16") _Float16 largestHalf(__m512h halves) {
  return _mm512_reduce_max_ph(halves);
}

// CHECK-LABEL: saturate:
// CHECK: vcvttpd2dqs {sae}, %zmm0, %ymm0
FOR("avx10.2") __m256i saturate(__m512d reals) {
  return _mm512_cvtts_roundpd_epi32(reals, _MM_FROUND_CUR_DIRECTION | _MM_FROUND_NO_EXC);
}

// CHECK-LABEL: bfloats:
// CHECK: vaddbf16
// CHECK: vsqrtbf16
// CHECK: vcmp{{.*}}bf16
FOR("avx10.2") __mmask32 bfloats(__m512bh left, __m512bh right) {
  return _mm512_cmp_pbh_mask(_mm512_sqrt_pbh(_mm512_add_pbh(left, right)), right, _CMP_LT_OS);
}

// WINDOWS-LABEL: storeDirectly:
// WINDOWS-NOT: %edx
// WINDOWS: movdiri %rdx, (%rcx)
FOR("movdiri") void storeDirectly(void *place, unsigned long long value) {
  _directstoreu_u64(place, value);
}

#ifdef REFUSED
FOR("avx512fp16") void roundings(__m128 *floats, __m128h *halves, __m512h *wide) {
  // REFUSED: x86_instructions.c:[[#@LINE+1]]:{{.*}} error: invalid rounding argument
  *floats = _mm_mask3_fmsub_round_ss(floats[0], floats[1], floats[2], 1, _MM_FROUND_TO_ZERO);
  // REFUSED: x86_instructions.c:[[#@LINE+1]]:{{.*}} error: invalid rounding argument
  *halves = _mm_maskz_fmadd_round_sch(1, halves[0], halves[1], halves[2], 12);
  // REFUSED: x86_instructions.c:[[#@LINE+1]]:{{.*}} error: invalid rounding argument
  (void)_mm512_cmp_round_ph_mask(wide[0], wide[1], _CMP_EQ_OQ, 9);
}

__m128 withoutAvx(__m128 left, __m128 right) {
  // REFUSED: x86_instructions.c:[[#@LINE+1]]:{{.*}} error: a predicate above 7 needs target feature
  return _mm_cmp_ss(left, right, _CMP_GT_OQ);
}
#endif

// Each of the SSE intrinsics that the baseline back end knows gives what Clang's build gives.
//
// RUN: %same-linux -O0 -msse4.1 %s
// RUN: %cc -msse4.1 -Rpass=baseline -fno-caret-diagnostics -c %s -o %t.o 2>&1 | grep 'compiled this file'
#include <smmintrin.h>
#include <stdio.h>

static unsigned long long state = 1;

static unsigned next(void) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}

static void show(const char *name, const void *result, size_t size) {
  printf("%s ", name);
  for (size_t at = 0; at < size; ++at)
    printf("%02x", ((const unsigned char *)result)[at]);
  putchar('\n');
}

static double number(void) {
  return ((int)(next() % 9) - 3) * 1.25 + 0.5;
}

#define SHOW(call)                                                                                 \
  {                                                                                                \
    const __auto_type result = _mm_##call;                                                         \
    show(#call, &result, sizeof result);                                                           \
  }
// clang-format off
#define BYTES_AND_WORDS(name) SHOW(name##8(a, b)) SHOW(name##16(a, b))
#define SHIFTS(bits) SHOW(sll_epi##bits(a, counts)) SHOW(slli_epi##bits(a, count)) SHOW(srl_epi##bits(a, counts)) SHOW(srli_epi##bits(a, count))
#define SIGNED_SHIFTS(bits) SHOW(sra_epi##bits(a, counts)) SHOW(srai_epi##bits(a, count))
#define EXTREMES(name) SHOW(name##_ps(f, g)) SHOW(name##_ss(f, g)) SHOW(name##_pd(d, e)) SHOW(name##_sd(d, e))

static void tryIntegers(__m128i a, __m128i b, int count) {
  const __m128i counts = _mm_cvtsi32_si128(count);
  BYTES_AND_WORDS(adds_epi) BYTES_AND_WORDS(adds_epu) BYTES_AND_WORDS(subs_epi) BYTES_AND_WORDS(subs_epu) BYTES_AND_WORDS(avg_epu)
  SHOW(min_epu8(a, b)) SHOW(max_epu8(a, b)) SHOW(min_epi16(a, b)) SHOW(max_epi16(a, b))
  SHOW(packs_epi16(a, b)) SHOW(packus_epi16(a, b)) SHOW(packs_epi32(a, b)) SHOW(packus_epi32(a, b))
  SHOW(mulhi_epi16(a, b)) SHOW(mulhi_epu16(a, b)) SHOW(madd_epi16(a, b)) SHOW(sad_epu8(a, b)) SHOW(mul_epu32(a, b))
  SHOW(shuffle_epi8(a, b)) SHOW(maddubs_epi16(a, b)) SHOW(mulhrs_epi16(a, b)) SHOW(movemask_epi8(a))
  SHOW(cmpeq_epi8(a, b)) SHOW(cmplt_epi16(a, b)) SHOW(slli_si128(a, 3)) SHOW(cvtepi32_ps(a))
  SHIFTS(16) SHIFTS(32) SHIFTS(64) SIGNED_SHIFTS(16) SIGNED_SHIFTS(32)
}

static void tryReals(__m128 f, __m128 g, __m128d d, __m128d e) {
  EXTREMES(min) EXTREMES(max)
  SHOW(sqrt_ps(f * f * 2)) SHOW(sqrt_pd(d * d * 2)) SHOW(rcp_ps(f)) SHOW(rsqrt_ps(f * f))
  SHOW(cvtps_epi32(f)) SHOW(cvttps_epi32(f)) SHOW(cvtpd_epi32(d)) SHOW(cvttpd_epi32(d)) SHOW(cvtpd_ps(d))
  SHOW(cvtss_si32(f)) SHOW(cvttss_si32(f)) SHOW(cvtsd_si32(d)) SHOW(cvttsd_si32(d))
  SHOW(movemask_ps(f)) SHOW(movemask_pd(d)) SHOW(cmpge_ps(f, g)) SHOW(cmpneq_pd(d, e))
}
// clang-format on

int main(void) {
  for (int round = 0; round < 24; ++round) {
    __m128i integers[2];
    __m128 floats[2];
    __m128d doubles[2];
    for (int at = 0; at < 2; ++at) {
      for (int lane = 0; lane < 2; ++lane) {
        integers[at][lane] =
            (long long)(next() * 0x9E3779B97F4A7C15ULL & (round % 2 ? ~0ULL : 0x8100008100810001));
        doubles[at][lane] = number();
      }
      for (int lane = 0; lane < 4; ++lane)
        floats[at][lane] = (float)number();
    }
    tryIntegers(integers[0], integers[1], 3 * round);
    tryReals(floats[0], floats[1], doubles[0], doubles[1]);
  }
}

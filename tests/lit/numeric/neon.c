// Shadows follow NEON's loads, stores, selections and sums.
// RUN: %verdicts %s --target=aarch64
#include <arm_neon.h>
#include <stdio.h>

volatile float big = 1e7F, small = 1.3F;

/// Each lane is `big`, and a little that has mostly been rounded away.
[[gnu::noinline]] static float32x4_t inexact(void) {
  const float terms[] = {big, small};
  const float32x4_t little = vld1q_dup_f32(terms + 1);
  return vfmaq_laneq_f32(vdupq_n_f32(terms[0]), little, little, 1);
}

static void moves(void) {
  float memory[12] = {0};
  vst1q_f32(memory, inexact());
  printf("%g\n", vgetq_lane_f32(vld1q_f32(memory), 2) - big); /* CAUSE */

  const float32x4x3_t three = {{vdupq_n_f32(big + 2), inexact(), vdupq_n_f32(big + 2)}};
  vst3q_f32(memory, three);
  printf("%g\n", memory[3] - big);
  printf("%g\n", memory[4] - big); /* CAUSE */
  printf("%g\n", vld2_f32(memory).val[0][1] - big);
  printf("%g\n", vld2_f32(memory).val[1][0] - big); /* CAUSE */

  const float32x4_t chosen = vbslq_f32((uint32x4_t){~0U}, inexact(), vdupq_n_f32(big + 4));
  printf("%g\n", chosen[0] - big); /* CAUSE */
  printf("%g\n", chosen[1] - big);
}

static void sums(void) {
  printf("%g\n", vmaxq_f32(inexact(), vdupq_n_f32(1))[0] - big); /* CAUSE */
  printf("%g\n", vminvq_f32(inexact()) - big);                   /* CAUSE */
  const float32x2_t pair = {big, small}, exact = {big, 1};
  printf("%g\n", vaddv_f32(pair) - big); /* CAUSE */
  printf("%g\n", vpadd_f32(exact, pair)[0] - big);
  printf("%g\n", vpadd_f32(exact, pair)[1] - big); /* CAUSE */
}

// What an instruction without a model stores is taken as exact, whatever was there before.
static void unmodelled(void) {
  float memory[4];
  vst1q_f32(memory, inexact());
  const float32x2x2_t pair = {{vdup_n_f32(big + 8), vrecpe_f32(vdup_n_f32(small))}};
  vst2_lane_f32(memory, pair, 1);
  printf("%g %g\n", memory[0] - big, memory[1]);
}

int main(void) {
  moves();
  sums();
  unmodelled();
}

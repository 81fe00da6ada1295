// Where the program may look, NEON's intrinsics heed the rounding mode and raise exceptions.
// RUN: %check-aarch64 -ffp-model=strict %s -lm
#include <fenv.h>
#include <math.h>

#include "Inputs/lanes.h"

int main(void) {
  // The optimiser can see these operands, and must not fold them.
  fesetround(FE_UPWARD);
  LANES(vrndx_f32(vdup_n_f32(1.25F)), 2, 2);
  LANES(vfma_f32(vdup_n_f32(1), vdup_n_f32(0x1p-20F), vdup_n_f32(0x1p-20F)), 0x1.000002p0F,
        0x1.000002p0F);
  LANES(vcvt_f32_s32(vdup_n_s32(0x1000001)), 0x1.000002p24F, 0x1.000002p24F);
  LANES(vcvt_f16_f32(vdupq_n_f32(2048.5F)), 2050, 2050, 2050, 2050);

  feclearexcept(FE_ALL_EXCEPT);
  (void)vceqzs_f32(NAN);
  CHECK(!fetestexcept(FE_INVALID));
  (void)vcgezs_f32(NAN);
  CHECK(fetestexcept(FE_INVALID));
  feclearexcept(FE_ALL_EXCEPT);
  (void)vsqrt_f32(vdup_n_f32(-1));
  CHECK(fetestexcept(FE_INVALID));
}

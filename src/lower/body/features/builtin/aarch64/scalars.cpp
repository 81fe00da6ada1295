// AArch64's builtins that compute with scalars, for <arm_acle.h>.
#include "lower/body/features/builtin/aarch64/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"

#include "llvm/IR/IntrinsicsAArch64.h"

namespace tenon::lower {
namespace {

/// Unlike __builtin_clz, it is defined for zero.
Lowered emitArmLeadingZeros(const BuiltinCall &call) {
  return call.builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, call.value(0),
                                            call.builder.getFalse());
}

} // namespace

void addAArch64ScalarBuiltins(BuiltinTable &table) {
  table.add({
      {"arm_rbit{,64}", emitAsOverloadedIntrinsic, llvm::Intrinsic::bitreverse},
      {"arm_clz{,64}", emitArmLeadingZeros},
      {"arm_cls", emitAsIntrinsic, llvm::Intrinsic::aarch64_cls},
      {"arm_cls64", emitAsIntrinsic, llvm::Intrinsic::aarch64_cls64},
      {"arm_crc32b", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32b},
      {"arm_crc32h", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32h},
      {"arm_crc32w", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32w},
      {"arm_crc32d", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32x},
      {"arm_crc32cb", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32cb},
      {"arm_crc32ch", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32ch},
      {"arm_crc32cw", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32cw},
      {"arm_crc32cd", emitAsIntrinsic, llvm::Intrinsic::aarch64_crc32cx},
      {"arm_jcvt", emitAsIntrinsic, llvm::Intrinsic::aarch64_fjcvtzs},
      {"arm_rint32x{,f}", emitAsOverloadedIntrinsic, llvm::Intrinsic::aarch64_frint32x},
      {"arm_rint32z{,f}", emitAsOverloadedIntrinsic, llvm::Intrinsic::aarch64_frint32z},
      {"arm_rint64x{,f}", emitAsOverloadedIntrinsic, llvm::Intrinsic::aarch64_frint64x},
      {"arm_rint64z{,f}", emitAsOverloadedIntrinsic, llvm::Intrinsic::aarch64_frint64z},
  });
}

} // namespace tenon::lower

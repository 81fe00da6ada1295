// NEON's operations on 8-bit floats. The last operand of each gives their formats and scaling.
#include "lower/body/features/builtin/aarch64/neon.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsAArch64.h"

namespace tenon::lower {
namespace {

llvm::Value *runInFp8Mode(NeonCall &call, llvm::StringRef pattern) {
  call.builder.CreateIntrinsic(llvm::Intrinsic::aarch64_set_fpmr, {call.operands.pop_back_val()});
  return call.run(pattern, call.result, call.operands);
}

llvm::Value *emitFp8Intrinsic(NeonCall &call) {
  return runInFp8Mode(call, call.row.intrinsic);
}

/// Makes `vector` one of 16 bytes, for an instruction that names the whole register.
void fillRegister(llvm::IRBuilderBase &builder, llvm::Value *&vector) {
  if (lanesOf(vector->getType()) == 8)
    vector = builder.CreateShuffleVector(vector, llvm::createSequentialMask(0, 8, 8));
}

llvm::Value *emitFp8FromLowHalf(NeonCall &call) {
  call.operands[0] =
      call.builder.CreateShuffleVector(call.operands[0], llvm::createSequentialMask(0, 8, 0));
  return emitFp8Intrinsic(call);
}

llvm::Value *emitFp8ToHighHalf(NeonCall &call) {
  fillRegister(call.builder, call.operands[0]);
  return emitFp8Intrinsic(call);
}

/// (sums, factors, factors, perhaps a lane of those, mode). A dot product's name says how many
/// products go to each sum.
llvm::Value *emitFp8Products(NeonCall &call) {
  const auto [stem, words] = call.operation.split('_');
  std::string name = "fp8.f" + stem.str();
  if (stem == "dot")
    name += std::to_string(call.result->getScalarSizeInBits() / 8);
  if (words.starts_with("lane")) {
    fillRegister(call.builder, call.operands[2]);
    name += ".lane";
  }
  return runInFp8Mode(call, name);
}

} // namespace

llvm::ArrayRef<NeonRow> neonFp8Rows() {
  static constexpr NeonRow rows[] = {
      {"cvt1{,_high}_fpm", emitFp8Intrinsic, "fp8.cvtl1"},
      {"cvt2{,_high}_fpm", emitFp8Intrinsic, "fp8.cvtl2"},
      {"cvt1_low_fpm", emitFp8FromLowHalf, "fp8.cvtl1"},
      {"cvt2_low_fpm", emitFp8FromLowHalf, "fp8.cvtl2"},
      {"cvt_fpm", emitFp8Intrinsic, "fp8.fcvtn"},
      {"cvt_high_fpm", emitFp8ToHighHalf, "fp8.fcvtn2"},
      {"{dot,mlalb,mlalt,mlallbb,mlallbt,mlalltb,mlalltt}{,_lane,_laneq}_fpm", emitFp8Products},
      {"mmla_fpm", emitFp8Intrinsic, "fmmla"},
      {"scale", emitNeonIntrinsic, "fp8.fscale", "=i"},
  };
  return rows;
}

} // namespace tenon::lower

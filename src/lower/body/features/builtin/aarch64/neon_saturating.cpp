// NEON's arithmetic that saturates.
#include "lower/body/features/builtin/aarch64/neon.h"

namespace tenon::lower {
namespace {

llvm::Value *inFirstLane(llvm::IRBuilderBase &builder, llvm::Value *scalar, unsigned lanes) {
  return builder.CreateInsertElement(llvm::FixedVectorType::get(scalar->getType(), lanes), scalar,
                                     uint64_t{0});
}

llvm::Value *runInLanes(const NeonCall &call, llvm::StringRef pattern, llvm::Type *result,
                        llvm::ArrayRef<llvm::Value *> operands) {
  llvm::Type *input = operands.front()->getType();
  const unsigned narrowest = std::min(input->getScalarSizeInBits(), result->getScalarSizeInBits());
  if (result->isVectorTy() || narrowest >= 32)
    return call.run(pattern, result, operands);
  const unsigned lanes = 64 / narrowest;
  // The count of a narrowing shift is no lane.
  const bool isNarrowing = narrowest < input->getScalarSizeInBits();
  llvm::SmallVector<llvm::Value *, 3> vectors(operands);
  for (llvm::Value *&operand : llvm::MutableArrayRef(vectors).take_front(isNarrowing ? 1 : 3))
    operand = inFirstLane(call.builder, operand, lanes);
  return call.builder.CreateExtractElement(
      call.run(pattern, llvm::FixedVectorType::get(result, lanes), vectors), uint64_t{0});
}

/// Twice the product of the last two operands, at twice their width.
llvm::Value *emitNeonDoubledProduct(NeonCall &call) {
  return runInLanes(call, call.result->isIntegerTy(64) ? "sqdmulls.scalar" : "sqdmull", call.result,
                    llvm::ArrayRef(call.operands).take_back(2));
}

llvm::Value *emitNeonAccumulateDoubled(NeonCall &call) {
  return call.run(call.row.intrinsic, call.result,
                  {call.operands[0], emitNeonDoubledProduct(call)});
}

} // namespace

llvm::Value *emitNeonInLanes(NeonCall &call) {
  return runInLanes(call, call.row.intrinsic, call.result, call.operands);
}

llvm::ArrayRef<NeonRow> neonSaturatingRows() {
  static constexpr NeonRow rows[] = {
      {"qadd qsub qabs qneg qdmulh qrdmulh qrdmlah qrdmlsh", emitNeonInLanes, "?*"},
      {"q{,r}dmulh_lane{,q}", emitNeonIntrinsic, "s*"},
      {"uqadd", emitNeonInLanes, "suqadd"},
      {"sqadd", emitNeonInLanes, "usqadd"},
      {"qdmull", emitNeonDoubledProduct, "", "n"},
      {"qdmlal", emitNeonAccumulateDoubled, "sqadd", "=n"},
      {"qdmlsl", emitNeonAccumulateDoubled, "sqsub", "=n"},
      {"qdmlal_lane{,q}", emitNeonByLane<emitNeonAccumulateDoubled>, "sqadd"},
      {"qdmlsl_lane{,q}", emitNeonByLane<emitNeonAccumulateDoubled>, "sqsub"},
      {"qmovn", emitNeonInLanes, "?qxtn", "w"},
      {"qmovun", emitNeonInLanes, "sqxtun", "w"},
      {"qmovnd", emitNeonIntrinsic, "scalar.?qxtn"},
      {"qmovund", emitNeonIntrinsic, "scalar.sqxtun"},
  };
  return rows;
}

} // namespace tenon::lower

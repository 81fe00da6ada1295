// NEON's shifts.
#include "lower/body/features/builtin/aarch64/neon.h"

namespace tenon::lower {
namespace {

llvm::Value *emitNeonShiftLeft(NeonCall &call) {
  const unsigned count = call.takeImmediate();
  return call.builder.CreateShl(
      call.builder.CreateIntCast(call.operands[0], call.result, call.isSigned()), count);
}

/// The count may be the whole width, for which LLVM's shifts give poison.
llvm::Value *emitNeonShiftRight(NeonCall &call) {
  const unsigned count = call.takeImmediate();
  llvm::Value *value = call.operands.back();
  const unsigned bits = value->getType()->getScalarSizeInBits();
  if (call.isSigned())
    return call.builder.CreateAShr(value, std::min(count, bits - 1));
  return count == bits ? llvm::Constant::getNullValue(value->getType())
                       : call.builder.CreateLShr(value, count);
}

llvm::Value *emitNeonNarrowingShift(NeonCall &call) {
  return call.builder.CreateTrunc(emitNeonShiftRight(call), call.result);
}

/// LLVM has only the shift by a register, which goes right for a negative count.
llvm::Value *emitNeonRoundingShiftRight(NeonCall &call) {
  const int64_t count = call.takeImmediate();
  return call.run("?rshl", call.result,
                  {call.operands.back(), llvm::ConstantInt::getSigned(call.result, -count)});
}

llvm::Value *emitNeonSaturatingShiftLeft(NeonCall &call) {
  const unsigned count = call.takeImmediate();
  call.operands.push_back(llvm::ConstantInt::get(call.result, count));
  return emitNeonInLanes(call);
}

template <llvm::Value *(*Emit)(NeonCall &)> llvm::Value *emitNeonAccumulateShifted(NeonCall &call) {
  llvm::Value *shifted = Emit(call);
  return call.builder.CreateAdd(call.operands[0], shifted);
}

/// LLVM has these for vectors alone.
llvm::Value *emitNeonScalarInsert(NeonCall &call) {
  llvm::Type *vector = llvm::FixedVectorType::get(call.result, 1);
  for (llvm::Value *&operand : llvm::drop_end(call.operands))
    operand = call.builder.CreateBitCast(operand, vector);
  return call.run(vector);
}

} // namespace

llvm::ArrayRef<NeonRow> neonShiftRows() {
  static constexpr NeonRow rows[] = {
      {"shl rshl qshl qrshl", emitNeonInLanes, "?*"},
      {"shl_n", emitNeonShiftLeft},
      {"shll_n", emitNeonShiftLeft, "", "n"},
      {"qshl_n", emitNeonSaturatingShiftLeft, "?qshl"},
      {"qshlu_n", emitNeonSaturatingShiftLeft, "sqshlu"},
      {"shr_n", emitNeonShiftRight},
      {"rshr_n", emitNeonRoundingShiftRight},
      {"sra_n", emitNeonAccumulateShifted<emitNeonShiftRight>},
      {"rsra_n", emitNeonAccumulateShifted<emitNeonRoundingShiftRight>},
      {"shrn_n", emitNeonNarrowingShift, "", "w"},
      {"rshrn_n", emitNeonIntrinsic, "rshrn", "w"},
      {"qshrn_n", emitNeonInLanes, "?qshrn", "w"},
      {"qrshrn_n", emitNeonInLanes, "?qrshrn", "w"},
      {"qshrun_n", emitNeonInLanes, "sqshrun", "w"},
      {"qrshrun_n", emitNeonInLanes, "sqrshrun", "w"},
      {"sli_n", emitNeonIntrinsic, "vsli"},
      {"sri_n", emitNeonIntrinsic, "vsri"},
      {"slid_n", emitNeonScalarInsert, "vsli"},
      {"srid_n", emitNeonScalarInsert, "vsri"},
  };
  return rows;
}

} // namespace tenon::lower

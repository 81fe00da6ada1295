// NEON's moves of lanes: one at a time, in fixed patterns, and by tables.
#include "lower/body/features/builtin/aarch64/neon.h"

#include "llvm/Analysis/VectorUtils.h"

namespace tenon::lower {
namespace {

/// Replaces the last two operands, a vector and a lane, by that lane in the shape of `type`.
void spreadLastLane(NeonCall &call, llvm::Type *type) {
  const unsigned lane = call.takeImmediate();
  llvm::Value *&vector = call.operands.back();
  if (type->isVectorTy())
    vector = call.builder.CreateShuffleVector(
        vector, llvm::SmallVector<int, 16>(lanesOf(type), static_cast<int>(lane)));
  else
    vector = call.builder.CreateExtractElement(vector, lane);
}

llvm::Value *emitNeonLane(NeonCall &call) {
  spreadLastLane(call, call.result);
  return call.operands[0];
}

/// (scalar, vector, lane)
llvm::Value *emitNeonSetLane(NeonCall &call) {
  return call.builder.CreateInsertElement(call.operands[1], call.operands[0], call.operands[2]);
}

llvm::Value *emitNeonExtract(NeonCall &call) {
  const unsigned first = call.takeImmediate();
  return call.builder.CreateShuffleVector(
      call.operands[0], call.operands[1],
      llvm::createSequentialMask(first, lanesOf(call.result), 0));
}

/// Where a lane of the first or the second result comes from, among the lanes of both operands.
using LaneSource = unsigned (*)(unsigned lane, unsigned result, unsigned lanes);

unsigned transposedLane(unsigned lane, unsigned result, unsigned lanes) {
  return lane % 2 * lanes + lane / 2 * 2 + result;
}

unsigned unzippedLane(unsigned lane, unsigned result, unsigned /*lanes*/) {
  return 2 * lane + result;
}

unsigned zippedLane(unsigned lane, unsigned result, unsigned lanes) {
  return lane % 2 * lanes + (result * lanes + lane) / 2;
}

template <LaneSource Source> llvm::Value *emitNeonPermutedPair(NeonCall &call) {
  const unsigned lanes = lanesOf(call.type);
  const auto size = static_cast<int64_t>(call.type->getPrimitiveSizeInBits() / 8);
  for (const unsigned result : {0U, 1U}) {
    llvm::SmallVector<int, 16> mask;
    for (unsigned lane = 0; lane < lanes; ++lane)
      mask.push_back(static_cast<int>(Source(lane, result, lanes)));
    llvm::Value *vector =
        call.builder.CreateShuffleVector(call.operands[0], call.operands[1], mask);
    call.addresses[0].offsetBy(call.builder, result * size).store(call.builder, vector);
  }
  return nullptr;
}

/// (what an index out of range gives, if not zero; the table's vectors; the indices)
llvm::Value *emitNeonLookUp(NeonCall &call) {
  return call.run(call.operation.drop_front(), call.result, call.operands);
}

/// The same with vectors of 8 bytes, which the instruction takes in pairs. An odd one is padded
/// with zeros, and then the instruction cannot tell which indices are out of range.
llvm::Value *emitNeonShortLookUp(NeonCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *indices = call.operands.pop_back_val();
  llvm::Value *fallback = call.operation.starts_with("tbx") ? call.operands.front() : nullptr;
  const auto table = llvm::ArrayRef(call.operands).drop_front(fallback ? 1 : 0);
  const bool isExtending = fallback && table.size() % 2 == 0;

  llvm::SmallVector<llvm::Value *, 4> operands;
  if (isExtending)
    operands.push_back(fallback);
  for (size_t index = 0; index < table.size(); index += 2)
    operands.push_back(joinVectors(
        builder, table[index],
        index + 1 < table.size() ? table[index + 1] : llvm::Constant::getNullValue(call.result)));
  operands.push_back(indices);
  const std::string name = (isExtending ? "tbx" : "tbl") + std::to_string((table.size() + 1) / 2);
  llvm::Value *found = call.run(name, call.result, operands);
  if (!fallback || isExtending)
    return found;
  llvm::Value *size = llvm::ConstantInt::get(call.result, 8 * table.size());
  return builder.CreateSelect(builder.CreateICmpULT(indices, size), found, fallback);
}

} // namespace

void spreadLastFactor(NeonCall &call) {
  // LLVM multiplies a single lane by one of two in one instruction only if it is a scalar.
  if (call.result->isVectorTy() && lanesOf(call.result) == 1 && call.operation.ends_with("laneq")) {
    call.result = call.result->getScalarType();
    for (llvm::Value *&operand : llvm::drop_end(call.operands, 2))
      operand = call.builder.CreateExtractElement(operand, uint64_t{0});
  }
  spreadLastLane(call, call.operands[call.operands.size() - 3]->getType());
}

llvm::ArrayRef<NeonRow> neonLaneRows() {
  static constexpr NeonRow rows[] = {
      {"{get,dup,splat}_lane{,q}", emitNeonLane},
      {"set_lane", emitNeonSetLane},
      {"ext", emitNeonExtract},
      {"trn", emitNeonPermutedPair<transposedLane>},
      {"uzp", emitNeonPermutedPair<unzippedLane>},
      {"zip", emitNeonPermutedPair<zippedLane>},
      {"qtb{l,x}{1,2,3,4}", emitNeonLookUp},
      {"tb{l,x}{1,2,3,4}", emitNeonShortLookUp},
      {"luti2_lane{,q} luti4q_lane{,q}", emitNeonIntrinsic, "v*", "=b"},
      {"luti4q_lane{,q}_x2", emitNeonIntrinsic, "v*", "==b"},
  };
  return rows;
}

} // namespace tenon::lower

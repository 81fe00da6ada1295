// Rewrites NEON's ways of moving numbers as the plain ones, which shadows can follow.
#include "numeric/neon_forms.h"

#include "numeric/shadow.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAArch64.h"

namespace tenon::numeric {
namespace {

bool isNumberVector(const llvm::Type *type) {
  return type->isVectorTy() && isNumber(type);
}

/// The numbers that `cast` recovers from bytes, or null.
llvm::Value *undisguised(llvm::BitCastInst &cast) {
  llvm::Value *bytes = cast.getOperand(0);
  if (auto *disguise = llvm::dyn_cast<llvm::BitCastInst>(bytes))
    return disguise->getSrcTy() == cast.getType() ? disguise->getOperand(0) : nullptr;
  auto *load = llvm::dyn_cast<llvm::LoadInst>(bytes);
  if (!load || !load->isSimple() || !load->hasOneUse() || !load->getType()->isVectorTy())
    return nullptr;
  load->mutateType(cast.getType());
  return load;
}

/// Reads a variable that is a vector of numbers as what it is, for a selection by masks.
llvm::Value *loadAsDeclared(llvm::LoadInst &load) {
  auto *variable = llvm::dyn_cast<llvm::AllocaInst>(load.getPointerOperand());
  llvm::Type *declared = variable ? variable->getAllocatedType() : load.getType();
  if (declared == load.getType() || !load.isSimple() || !isNumberVector(declared) ||
      !llvm::CastInst::isBitCastable(declared, load.getType()))
    return nullptr;
  llvm::IRBuilder<> builder(&load);
  return builder.CreateBitCast(builder.CreateAlignedLoad(declared, variable, load.getAlign()),
                               load.getType());
}

/// How the vectors of a tuple lie in memory: one after another, or with their lanes in turn.
enum class TupleOrder : uint8_t { Consecutive, Interleaved };

llvm::Value *loadTuple(llvm::CallInst &call, TupleOrder order) {
  auto *vector = llvm::cast<llvm::FixedVectorType>(call.getType()->getStructElementType(0));
  if (!isNumber(vector))
    return nullptr;
  llvm::IRBuilder<> builder(&call);
  const unsigned count = call.getType()->getStructNumElements();
  const unsigned lanes = vector->getNumElements();
  llvm::Value *all =
      builder.CreateAlignedLoad(llvm::FixedVectorType::get(vector->getElementType(), count * lanes),
                                call.getArgOperand(0), llvm::Align(1));
  llvm::Value *tuple = llvm::PoisonValue::get(call.getType());
  for (const unsigned index : llvm::seq(count)) {
    const auto mask = order == TupleOrder::Interleaved
                          ? llvm::createStrideMask(index, count, lanes)
                          : llvm::createSequentialMask(index * lanes, lanes, 0);
    tuple = builder.CreateInsertValue(tuple, builder.CreateShuffleVector(all, mask), index);
  }
  return tuple;
}

llvm::Value *storeTuple(llvm::CallInst &call, TupleOrder order) {
  auto *vector = llvm::cast<llvm::FixedVectorType>(call.getArgOperand(0)->getType());
  if (!isNumber(vector))
    return nullptr;
  llvm::IRBuilder<> builder(&call);
  const llvm::SmallVector<llvm::Value *, 4> vectors(llvm::drop_end(call.args()));
  llvm::Value *all = llvm::concatenateVectors(builder, vectors);
  if (order == TupleOrder::Interleaved)
    all = builder.CreateShuffleVector(
        all, llvm::createInterleaveMask(vector->getNumElements(), vectors.size()));
  return builder.CreateAlignedStore(all, call.getArgOperand(vectors.size()), llvm::Align(1));
}

/// What replaces `instruction`, or null.
llvm::Value *plainFormOf(llvm::Instruction &instruction) {
  if (auto *cast = llvm::dyn_cast<llvm::BitCastInst>(&instruction))
    return isNumberVector(cast->getType()) ? undisguised(*cast) : nullptr;
  if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return loadAsDeclared(*load);
  auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call)
    return nullptr;
  using enum llvm::Intrinsic::AARCH64Intrinsics;
  const auto isAnyOf = [&](std::initializer_list<llvm::Intrinsic::ID> ids) {
    return llvm::is_contained(ids, call->getIntrinsicID());
  };
  if (isAnyOf({aarch64_neon_ld1x2, aarch64_neon_ld1x3, aarch64_neon_ld1x4}))
    return loadTuple(*call, TupleOrder::Consecutive);
  if (isAnyOf({aarch64_neon_ld2, aarch64_neon_ld3, aarch64_neon_ld4}))
    return loadTuple(*call, TupleOrder::Interleaved);
  if (isAnyOf({aarch64_neon_st1x2, aarch64_neon_st1x3, aarch64_neon_st1x4}))
    return storeTuple(*call, TupleOrder::Consecutive);
  if (isAnyOf({aarch64_neon_st2, aarch64_neon_st3, aarch64_neon_st4}))
    return storeTuple(*call, TupleOrder::Interleaved);
  return nullptr;
}

} // namespace

void makeNeonMovesPlain(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (llvm::Value *plain = plainFormOf(instruction)) {
      instruction.replaceAllUsesWith(plain);
      instruction.eraseFromParent();
    }
  }
}

} // namespace tenon::numeric

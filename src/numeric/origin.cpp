// Origins in IR, and the comparisons of size that choose between them.
#include "numeric/origin.h"

#include "numeric/interface.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace tenon::numeric {

llvm::Type *originType(llvm::Type *type) {
  if (type->isStructTy())
    return llvm::StructType::get(type->getContext(),
                                 llvm::map_to_vector(type->subtypes(), originType));
  if (type->isArrayTy())
    return llvm::ArrayType::get(originType(type->getArrayElementType()),
                                type->getArrayNumElements());
  return type->getWithNewType(
      llvm::Type::getIntNTy(type->getContext(), type->getScalarType()->isFloatTy() ? 32 : 64));
}

Origins::Origins(llvm::IRBuilderBase &builder, llvm::Type *number)
    : builder_(builder), type_(originType(number)),
      fractionBits_(number->getScalarType()->isFloatTy() ? 23 : 52),
      magnitudeMask_(llvm::maskTrailingOnes<uint64_t>(type_->getScalarSizeInBits() - 1)),
      exponentMask_(magnitudeMask_ & llvm::maskTrailingZeros<uint64_t>(fractionBits_)) {}

llvm::Value *Origins::packed(llvm::Value *origin) const {
  return builder_.CreateTrunc(builder_.CreateLShr(origin, fractionBits_ - TenonGainShift),
                              type_->getWithNewBitWidth(32));
}

/// A float has less room for the gain than a double.
llvm::Value *Origins::unpacked(llvm::Value *packed) const {
  const unsigned shift = fractionBits_ - TenonGainShift;
  if (type_->getScalarSizeInBits() == 32) {
    llvm::Value *capped = builder_.CreateOr(builder_.CreateAnd(packed, (1 << TenonGainShift) - 1),
                                            exponentMask_ >> shift);
    packed = builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, packed, capped);
  }
  return builder_.CreateShl(builder_.CreateZExt(packed, type_), shift);
}

llvm::Value *Origins::placed(llvm::Value *site, uint64_t addend) const {
  llvm::Type *scalar = type_->getScalarType();
  site = builder_.CreateShl(builder_.CreateZExt(site, scalar), fractionBits_ - TenonGainShift);
  site =
      builder_.CreateAdd(site, llvm::ConstantInt::getSigned(scalar, static_cast<int64_t>(addend)));
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type_);
  return vector ? builder_.CreateVectorSplat(vector->getNumElements(), site) : site;
}

llvm::Value *Origins::ofRounding(llvm::Value *site) const {
  return placed(site, uint64_t{TenonRoundingBit} << (fractionBits_ - TenonGainShift));
}

/// The relative error grows by as much as the sum is smaller than its addends, which are of one
/// size if they cancel. Up to the least gain, the claim is below every origin of a rounding.
llvm::Value *Origins::afterCancelling(llvm::Value *inherited, llvm::Value *site,
                                      llvm::Value *addend, llvm::Value *sum) const {
  llvm::Value *gain = builder_.CreateSub(bitsOf(addend, exponentMask_), bitsOf(sum, exponentMask_));
  llvm::Value *claim =
      builder_.CreateAdd(gain, placed(site, -(uint64_t{TenonLeastGain} << fractionBits_)));
  return greater(inherited, claim);
}

llvm::Value *Origins::isGrave(llvm::Value *origin) const {
  const uint64_t gain = fractionBits_ / 2 - TenonLeastGain;
  return builder_.CreateICmpSGT(origin, llvm::ConstantInt::get(type_, gain << fractionBits_));
}

llvm::Value *Origins::bitsOf(llvm::Value *number, uint64_t mask) const {
  if (isExtended(number->getType()))
    number = builder_.CreateFPTrunc(number, builder_.getDoubleTy());
  return builder_.CreateAnd(builder_.CreateBitCast(number, type_), mask);
}

llvm::Value *Origins::sizeOf(llvm::Value *number) const {
  return bitsOf(number, magnitudeMask_);
}

llvm::Value *Origins::modestSizeOf(llvm::Value *number) const {
  const uint64_t quietBit = uint64_t{1} << (fractionBits_ - 1);
  return bitsOf(number, magnitudeMask_ & ~quietBit);
}

llvm::Value *Origins::greatestFiniteSize() const {
  return llvm::ConstantInt::get(type_, exponentMask_ - 1);
}

/// Rounding errors are as good as random, so a branch on them would mostly be mispredicted.
llvm::Value *Origins::choose(llvm::Value *condition, llvm::Value *ifTrue,
                             llvm::Value *ifFalse) const {
  llvm::SelectInst *choice = builder_.Insert(llvm::SelectInst::Create(condition, ifTrue, ifFalse));
  choice->setMetadata(llvm::LLVMContext::MD_unpredictable,
                      llvm::MDNode::get(builder_.getContext(), {}));
  return choice;
}

llvm::Value *Origins::greater(llvm::Value *left, llvm::Value *right) const {
  return builder_.CreateBinaryIntrinsic(llvm::Intrinsic::smax, left, right);
}

} // namespace tenon::numeric

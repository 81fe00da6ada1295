// AVX-512's masks, which are integers in the source and vectors of bits in LLVM.
#include "lower/body/features/builtin/x86/masks.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

namespace tenon::lower {

unsigned elementCount(const llvm::Type *vector) {
  return llvm::cast<llvm::FixedVectorType>(vector)->getNumElements();
}

llvm::Value *sliceOf(llvm::IRBuilderBase &builder, llvm::Value *vector, unsigned start,
                     unsigned count) {
  if (count == elementCount(vector->getType()))
    return vector;
  return builder.CreateShuffleVector(vector, llvm::createSequentialMask(start, count, 0));
}

llvm::Value *bitsOfMask(llvm::IRBuilderBase &builder, llvm::Value *mask, unsigned count) {
  auto *all =
      llvm::FixedVectorType::get(builder.getInt1Ty(), mask->getType()->getIntegerBitWidth());
  return sliceOf(builder, builder.CreateBitCast(mask, all), 0, count);
}

llvm::Value *bitsFor(llvm::IRBuilderBase &builder, llvm::Value *mask, const llvm::Value *vector) {
  return bitsOfMask(builder, mask, elementCount(vector->getType()));
}

llvm::Value *maskOfBits(llvm::IRBuilderBase &builder, llvm::Value *bits) {
  constexpr unsigned narrowestMask = 8;
  const unsigned count = elementCount(bits->getType());
  if (count < narrowestMask) {
    // The back end drops the padding only if it sees whole vectors of zeros being appended.
    const auto ownThenZeros = llvm::map_to_vector(llvm::seq(narrowestMask), [&](unsigned index) {
      return static_cast<int>(index < count ? index : count + index % count);
    });
    bits = builder.CreateShuffleVector(bits, llvm::Constant::getNullValue(bits->getType()),
                                       ownThenZeros);
  }
  return builder.CreateBitCast(bits, builder.getIntNTy(elementCount(bits->getType())));
}

llvm::Value *selectByMask(llvm::IRBuilderBase &builder, llvm::Value *mask, llvm::Value *chosen,
                          llvm::Value *otherwise) {
  if (llvm::isa<llvm::ConstantInt>(mask) && llvm::cast<llvm::ConstantInt>(mask)->isMinusOne())
    return chosen;
  if (chosen->getType()->isVectorTy())
    return builder.CreateSelect(bitsFor(builder, mask, chosen), chosen, otherwise);
  llvm::Value *bits = bitsOfMask(builder, mask, mask->getType()->getIntegerBitWidth());
  return builder.CreateSelect(builder.CreateExtractElement(bits, uint64_t{0}), chosen, otherwise);
}

} // namespace tenon::lower

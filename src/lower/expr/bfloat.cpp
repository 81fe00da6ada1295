// Conversions to __bf16.
#include "lower/expr/bfloat.h"

namespace tenon::lower {
namespace {

/// A number as the nearest float, and how that differs from it.
struct NearestFloat {
  llvm::Value *value;
  llvm::Value *isInexact;
  llvm::Value *isFurtherFromZero;
};

NearestFloat nearestToReal(llvm::IRBuilder<> &builder, llvm::Value *real, llvm::Type *single) {
  llvm::Value *nearest = builder.CreateFPTrunc(real, single);
  llvm::Value *back = builder.CreateFPExt(nearest, real->getType());
  const auto magnitude = [&](llvm::Value *value) {
    return builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
  };
  return {nearest, builder.CreateFCmpONE(back, real),
          builder.CreateFCmpOGT(magnitude(back), magnitude(real))};
}

NearestFloat nearestToInteger(llvm::IRBuilder<> &builder, llvm::Value *integer, bool isSigned,
                              llvm::Type *single) {
  llvm::Value *nearest =
      isSigned ? builder.CreateSIToFP(integer, single) : builder.CreateUIToFP(integer, single);
  llvm::Value *back =
      builder.CreateIntrinsic(isSigned ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat,
                              {integer->getType(), single}, {nearest});
  const auto magnitude = [&](llvm::Value *value) {
    return isSigned ? builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, value, builder.getFalse())
                    : value;
  };
  return {nearest, builder.CreateICmpNE(back, integer),
          builder.CreateICmpUGT(magnitude(back), magnitude(integer))};
}

/// The bits of a float that rounds to the same bfloat as `value` does: if none is exact, the
/// neighbour whose last bit is set.
llvm::Value *bitsOfOddFloat(llvm::IRBuilder<> &builder, llvm::Value *value, bool isSigned) {
  llvm::Type *type = value->getType();
  llvm::Type *single = type->getWithNewType(builder.getFloatTy());
  llvm::Type *word = type->getWithNewType(builder.getInt32Ty());
  const bool isReal = type->isFPOrFPVectorTy();
  if (isReal && type->getScalarSizeInBits() <= 32)
    return builder.CreateBitCast(type == single ? value : builder.CreateFPExt(value, single), word);
  const NearestFloat nearest = isReal ? nearestToReal(builder, value, single)
                                      : nearestToInteger(builder, value, isSigned, single);
  llvm::Value *truncated = builder.CreateSub(builder.CreateBitCast(nearest.value, word),
                                             builder.CreateZExt(nearest.isFurtherFromZero, word));
  return builder.CreateOr(truncated, builder.CreateZExt(nearest.isInexact, word));
}

} // namespace

llvm::Value *roundToBFloat(Body &body, llvm::Value *value, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  const llvm::IRBuilderBase::FastMathFlagGuard saved(builder);
  builder.clearFastMathFlags();
  llvm::Value *bits = bitsOfOddFloat(builder, value, isSigned);
  llvm::Type *word = bits->getType();
  const auto constant = [&](uint32_t number) { return llvm::ConstantInt::get(word, number); };
  constexpr uint32_t infinity = 0x7F800000;
  constexpr uint32_t quietBit = 0x00400000;
  llvm::Value *isNan =
      builder.CreateICmpUGT(builder.CreateAnd(bits, INT32_MAX), constant(infinity));
  // Just under half of the last place, and one more if that is odd, makes ties go to even.
  llvm::Value *half =
      builder.CreateAdd(builder.CreateAnd(builder.CreateLShr(bits, 16), 1), constant(0x7FFF));
  llvm::Value *rounded =
      builder.CreateSelect(isNan, builder.CreateOr(bits, quietBit), builder.CreateAdd(bits, half));
  return builder.CreateBitCast(
      builder.CreateTrunc(builder.CreateLShr(rounded, 16), word->getWithNewBitWidth(16)),
      word->getWithNewType(builder.getBFloatTy()));
}

} // namespace tenon::lower

// The shadows of arithmetic results, as straight-line code that vectorises.
//
// A result inherits the origin of the operand that brings most of its error. The operation takes
// the blame itself if its own rounding is greater still, or if it cancels more digits than any
// operation before it did. A result that is not finite has a NaN for its error.
#include "numeric/arithmetic.h"

#include "numeric/interface.h"

namespace tenon::numeric {

llvm::Value *Arithmetic::absolute(llvm::Value *number) const {
  return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, number);
}

llvm::Value *Arithmetic::nanUnlessFinite(llvm::Value *error, llvm::Value *result) const {
  return builder_.CreateFAdd(error, builder_.CreateFSub(result, result));
}

llvm::Value *Arithmetic::siteLike(llvm::Value *origin) const {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(origin->getType());
  return vector ? builder_.CreateVectorSplat(vector->getNumElements(), site_) : site_;
}

/// Rounding errors are as good as random, so a branch on them would mostly be mispredicted.
llvm::Value *Arithmetic::chooseOrigin(llvm::Value *condition, llvm::Value *ifTrue,
                                      llvm::Value *ifFalse) const {
  llvm::SelectInst *choice = builder_.Insert(llvm::SelectInst::Create(condition, ifTrue, ifFalse));
  choice->setMetadata(llvm::LLVMContext::MD_unpredictable,
                      llvm::MDNode::get(builder_.getContext(), {}));
  return choice;
}

/// Knuth's two-sum.
llvm::Value *Arithmetic::sumRounding(llvm::Value *left, llvm::Value *right,
                                     llvm::Value *sum) const {
  llvm::Value *rightPart = builder_.CreateFSub(sum, left);
  llvm::Value *leftLost = builder_.CreateFSub(left, builder_.CreateFSub(sum, rightPart));
  return builder_.CreateFAdd(leftLost, builder_.CreateFSub(right, rightPart));
}

/// Clearing the low half of the significand cannot overflow, as Dekker's multiplication can.
llvm::Value *Arithmetic::upperHalf(llvm::Value *number) const {
  llvm::Type *type = number->getType();
  const unsigned width = type->getScalarSizeInBits();
  const unsigned cleared = (type->getFPMantissaWidth() + 1) / 2;
  llvm::Value *bits =
      builder_.CreateBitCast(number, type->getWithNewType(builder_.getIntNTy(width)));
  return builder_.CreateBitCast(
      builder_.CreateAnd(bits, llvm::APInt::getBitsSetFrom(width, cleared)), type);
}

/// left * right - nearby, without rounding the product.
llvm::Value *Arithmetic::productMinus(llvm::Value *left, llvm::Value *right,
                                      llvm::Value *nearby) const {
  llvm::Type *type = left->getType();
  if (hasFma_ && !type->isX86_FP80Ty())
    return builder_.CreateFMA(left, right, builder_.CreateFNeg(nearby));
  llvm::Value *leftHigh = upperHalf(left);
  llvm::Value *rightHigh = upperHalf(right);
  llvm::Value *leftLow = builder_.CreateFSub(left, leftHigh);
  llvm::Value *rightLow = builder_.CreateFSub(right, rightHigh);
  llvm::Value *rest = builder_.CreateFSub(builder_.CreateFMul(leftHigh, rightHigh), nearby);
  rest = builder_.CreateFAdd(rest, builder_.CreateFMul(leftHigh, rightLow));
  rest = builder_.CreateFAdd(rest, builder_.CreateFMul(leftLow, rightHigh));
  return builder_.CreateFAdd(rest, builder_.CreateFMul(leftLow, rightLow));
}

/// Roughly the base-2 logarithm plus a bias, with its point where an origin's gain begins.
llvm::Value *Arithmetic::logarithm(llvm::Value *magnitude) const {
  if (magnitude->getType()->isX86_FP80Ty())
    magnitude = builder_.CreateFPTrunc(magnitude, builder_.getDoubleTy());
  llvm::Type *type = magnitude->getType();
  llvm::Value *bits = builder_.CreateBitCast(
      magnitude, type->getWithNewType(builder_.getIntNTy(type->getScalarSizeInBits())));
  return builder_.CreateTrunc(
      builder_.CreateLShr(bits, type->getFPMantissaWidth() - 1 - TenonSiteBits), originType(type));
}

Arithmetic::Inheritance Arithmetic::inherit(const Share &only) const {
  llvm::Value *error = only.operand.shadow.error;
  return {absolute(only.amount), only.operand.shadow.origin, builder_.CreateFCmpORD(error, error)};
}

Arithmetic::Inheritance Arithmetic::inherit(const Share &left, const Share &right) const {
  const auto isExact = [](const Share &share) {
    const auto *error = llvm::dyn_cast<llvm::Constant>(share.operand.shadow.error);
    return error && error->isZeroValue();
  };
  if (isExact(left) || isExact(right))
    return inherit(isExact(left) ? right : left);
  const Inheritance first = inherit(left);
  const Inheritance second = inherit(right);
  llvm::Value *isGreater = builder_.CreateFCmpOGT(second.size, first.size);
  llvm::Value *takesSecond = builder_.CreateOr(isGreater, builder_.CreateNot(second.isSound));
  return {builder_.CreateSelect(isGreater, second.size, first.size),
          chooseOrigin(takesSecond, second.origin, first.origin),
          builder_.CreateFCmpORD(left.operand.shadow.error, right.operand.shadow.error)};
}

llvm::Value *Arithmetic::blame(const Inheritance &inherited, llvm::Value *rounding) const {
  llvm::Value *isOwn = builder_.CreateAnd(
      builder_.CreateFCmpUGT(absolute(rounding), inherited.size), inherited.isSound);
  return chooseOrigin(isOwn, siteLike(inherited.origin), inherited.origin);
}

Term Arithmetic::negated(const Term &term) const {
  return {builder_.CreateFNeg(term.value),
          {builder_.CreateFNeg(term.shadow.error), term.shadow.origin}};
}

Shadow Arithmetic::addShadows(const Term &left, const Term &right, llvm::Value *rounding,
                              llvm::Value *result) const {
  llvm::Value *error =
      builder_.CreateFAdd(builder_.CreateFAdd(left.shadow.error, right.shadow.error), rounding);
  Inheritance inherited = inherit({left.shadow.error, left}, {right.shadow.error, right});

  // The relative error grows by as much as the result is smaller than the operands, which are of
  // one size if they cancel.
  llvm::Value *remaining = builder_.CreateFAdd(absolute(result), absolute(error));
  llvm::Value *gain =
      builder_.CreateSub(logarithm(absolute(left.value)), logarithm(absolute(remaining)));
  llvm::Type *type = gain->getType();
  llvm::Value *cancels = builder_.CreateAnd(
      builder_.CreateICmpSGT(gain, llvm::ConstantInt::get(type, TenonLeastGain << TenonSiteBits)),
      builder_.CreateICmpSGT(gain, inherited.origin));
  llvm::Value *asCanceller = builder_.CreateOr(
      builder_.CreateAnd(gain, llvm::APInt::getBitsSetFrom(32, TenonSiteBits)), siteLike(gain));
  inherited.origin = chooseOrigin(cancels, asCanceller, inherited.origin);
  return {error, blame(inherited, rounding)};
}

Shadow Arithmetic::sum(const Term &left, const Term &right, llvm::Value *result) const {
  return addShadows(left, right, sumRounding(left.value, right.value, result), result);
}

Shadow Arithmetic::product(const Term &left, const Term &right, llvm::Value *result) const {
  llvm::Value *rounding = nanUnlessFinite(productMinus(left.value, right.value, result), result);
  const Share first{
      builder_.CreateFMul(left.shadow.error, builder_.CreateFAdd(right.value, right.shadow.error)),
      left};
  const Share second{builder_.CreateFMul(right.shadow.error, left.value), right};
  return {builder_.CreateFAdd(builder_.CreateFAdd(first.amount, second.amount), rounding),
          blame(inherit(first, second), rounding)};
}

Shadow Arithmetic::multiplyAdd(const Term &left, const Term &right, const Term &addend,
                               llvm::Value *result) const {
  llvm::Value *rounded = builder_.CreateFMul(left.value, right.value);
  const Term partial{rounded, product(left, right, rounded)};
  llvm::Value *unfused = builder_.CreateFAdd(rounded, addend.value);
  llvm::Value *rounding = builder_.CreateFAdd(sumRounding(rounded, addend.value, unfused),
                                              builder_.CreateFSub(unfused, result));
  return addShadows(partial, addend, rounding, result);
}

Shadow Arithmetic::quotient(const Term &left, const Term &right, llvm::Value *result) const {
  llvm::Value *excess = nanUnlessFinite(productMinus(result, right.value, left.value), result);
  const Share second{builder_.CreateFMul(result, right.shadow.error), right};
  llvm::Value *remainder =
      builder_.CreateFSub(builder_.CreateFSub(left.shadow.error, second.amount), excess);
  return {builder_.CreateFDiv(remainder, builder_.CreateFAdd(right.value, right.shadow.error)),
          blame(inherit({left.shadow.error, left}, second), excess)};
}

/// sqrt(x + e) - r = (x + e - r * r) / (sqrt(x + e) + r). An exact operand below zero counts as
/// zero.
Shadow Arithmetic::squareRoot(const Term &operand, llvm::Value *result) const {
  llvm::Value *zero = llvm::Constant::getNullValue(result->getType());
  llvm::Value *excess = productMinus(result, result, operand.value);
  llvm::Value *exact = builder_.CreateFAdd(operand.value, operand.shadow.error);
  llvm::Value *divisor = builder_.CreateFAdd(
      builder_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, absolute(exact)), result);
  llvm::Value *error =
      builder_.CreateFDiv(builder_.CreateFSub(operand.shadow.error, excess), divisor);
  return {builder_.CreateSelect(builder_.CreateFCmpOLE(exact, zero), builder_.CreateFNeg(result),
                                error),
          blame(inherit({operand.shadow.error, operand}), excess)};
}

Shadow Arithmetic::magnitude(const Term &operand, llvm::Value *result) const {
  llvm::Type *type = result->getType();
  const auto signOf = [&](llvm::Value *number) {
    return builder_.CreateCopySign(llvm::ConstantFP::get(type, 1), number);
  };
  llvm::Value *size = absolute(operand.value);
  llvm::Value *outwards = builder_.CreateFMul(operand.shadow.error, signOf(operand.value));
  llvm::Value *exact = builder_.CreateFAdd(size, outwards);
  llvm::Value *crossesZero = builder_.CreateFCmpOLT(exact, llvm::Constant::getNullValue(type));
  outwards =
      builder_.CreateSelect(crossesZero, builder_.CreateFSub(absolute(exact), size), outwards);
  return {builder_.CreateFMul(outwards, signOf(result)), operand.shadow.origin};
}

llvm::Value *Arithmetic::exactDifference(const Term &left, const Term &right) const {
  return builder_.CreateFAdd(builder_.CreateFSub(left.value, right.value),
                             builder_.CreateFSub(left.shadow.error, right.shadow.error));
}

Shadow Arithmetic::extremum(const Term &left, const Term &right, llvm::Value *result,
                            bool isMaximum) const {
  llvm::Value *lead = isMaximum ? exactDifference(left, right) : exactDifference(right, left);
  llvm::Value *zero = llvm::Constant::getNullValue(lead->getType());
  llvm::Value *takesLeft =
      builder_.CreateSelect(builder_.CreateFCmpORD(lead, zero), builder_.CreateFCmpOGT(lead, zero),
                            builder_.CreateFCmpOEQ(left.value, result));
  const Shadow chosen = selectShadow(builder_, takesLeft, left.shadow, right.shadow);
  llvm::Value *value = builder_.CreateSelect(takesLeft, left.value, right.value);
  return {builder_.CreateFAdd(builder_.CreateFSub(value, result), chosen.error), chosen.origin};
}

Shadow Arithmetic::converted(const Term &operand, llvm::Value *result) const {
  llvm::Type *from = operand.value->getType();
  llvm::Type *to = result->getType();
  if (to->getScalarSizeInBits() > from->getScalarSizeInBits())
    return {builder_.CreateFPExt(operand.shadow.error, to), operand.shadow.origin};
  llvm::Value *widened = builder_.CreateFPExt(result, from);
  llvm::Value *rounding = nanUnlessFinite(builder_.CreateFSub(operand.value, widened), widened);
  return {builder_.CreateFPTrunc(builder_.CreateFAdd(operand.shadow.error, rounding), to),
          blame(inherit({operand.shadow.error, operand}), rounding)};
}

/// A double holds each half of a 64-bit integer exactly.
Shadow Arithmetic::fromInteger(llvm::Value *integer, bool isSigned, llvm::Value *result) const {
  llvm::Type *type = result->getType();
  const unsigned width = integer->getType()->getScalarSizeInBits();
  llvm::Value *origin = llvm::Constant::getNullValue(originType(type));
  if (width > 64 || static_cast<int>(width) <= type->getFPMantissaWidth())
    return {llvm::Constant::getNullValue(type), origin};
  llvm::Type *wide = type->getWithNewType(builder_.getDoubleTy());
  llvm::Value *low = builder_.CreateAnd(integer, llvm::APInt::getLowBitsSet(width, width / 2));
  llvm::Value *high = builder_.CreateXor(integer, low);
  high = isSigned ? builder_.CreateSIToFP(high, wide) : builder_.CreateUIToFP(high, wide);
  llvm::Value *rounding =
      builder_.CreateFAdd(builder_.CreateFSub(high, builder_.CreateFPExt(result, wide)),
                          builder_.CreateSIToFP(low, wide));
  return {builder_.CreateFPTrunc(rounding, type), siteLike(origin)};
}

} // namespace tenon::numeric

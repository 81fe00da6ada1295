// Conversions to and from floating-point types, in forms that every target's back end can compile.
#include "lower/body/core/expr/real_conversions.h"

#include "abi/model/model.h"
#include "emit/core/module/symbol_lists.h"
#include "lower/body/frame/helper.h"
#include "lower/symbols/linkage.h"
#include "lower/types/types.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/APSInt.h"

namespace tenon::lower {
namespace {

llvm::Type *floatLike(llvm::Type *type) {
  return type->getWithNewType(llvm::Type::getFloatTy(type->getContext()));
}

/// A type that holds the values of `integer`, and that LLVM converts without a function which the
/// target lacks. It calls functions up to 128 bits, and 32-bit targets have them up to 64.
llvm::Type *convertibleType(const Body &body, llvm::Type *integer) {
  const unsigned bits = integer->getScalarSizeInBits();
  const bool lacksFunction = bits > 64 && bits <= 128 && body.module.sizeType()->getBitWidth() < 64;
  return lacksFunction ? integer->getWithNewBitWidth(192) : integer;
}

/// Stops the optimiser from going back to the narrower type.
llvm::Value *keptWide(Body &body, llvm::Value *integer) {
  const Address slot = body.allocate(integer->getType(), "wide");
  slot.store(body.builder, integer, /*isVolatile=*/true);
  return slot.load(body.builder, integer->getType(), /*isVolatile=*/true);
}

/// LLVM's own code for the widest integers knows nothing of rounding modes and exceptions.
bool refusesUnderEnvironment(Body &body, llvm::Type *integer) {
  if (!body.builder.getIsFPConstrained() ||
      convertibleType(body, integer)->getScalarSizeInBits() <= 128)
    return false;
  body.unit.unsupported(body.location, "a conversion between a real and so wide an integer under a "
                                       "strict floating-point environment");
  return true;
}

llvm::Value *magnitudeOf(llvm::IRBuilder<> &builder, llvm::Value *integer, bool isSigned) {
  return isSigned ? builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, integer, builder.getFalse())
                  : integer;
}

/// LLVM's own code for the widest integers lets the exponent of `converted` overflow.
llvm::Value *infiniteIfBeyondRange(llvm::IRBuilder<> &builder, llvm::Value *integer,
                                   llvm::Value *converted, bool isSigned) {
  llvm::Type *real = converted->getType();
  const unsigned bits = integer->getType()->getScalarSizeInBits();
  const unsigned range =
      llvm::APFloat::semanticsMaxExponent(real->getScalarType()->getFltSemantics()) + 1;
  if (bits <= std::max(range, 128U))
    return converted;
  llvm::Value *infinity = llvm::ConstantFP::getInfinity(real);
  if (isSigned)
    infinity =
        builder.CreateSelect(builder.CreateIsNeg(integer),
                             llvm::ConstantFP::getInfinity(real, /*Negative=*/true), infinity);
  llvm::Value *limit =
      llvm::ConstantInt::get(integer->getType(), llvm::APInt::getOneBitSet(bits, range));
  return builder.CreateSelect(builder.CreateICmpUGE(magnitudeOf(builder, integer, isSigned), limit),
                              infinity, converted);
}

llvm::Value *integerAsReal(Body &body, llvm::Value *integer, llvm::Type *to, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  if (refusesUnderEnvironment(body, integer->getType()))
    return llvm::PoisonValue::get(to);
  llvm::Value *source = integer;
  // The optimiser may narrow a wider one to a size whose function the target lacks.
  if (llvm::Type *wide = convertibleType(body, integer->getType());
      wide->getScalarSizeInBits() > 128 && body.module.sizeType()->getBitWidth() < 64)
    source = keptWide(body, builder.CreateIntCast(integer, wide, isSigned));
  return infiniteIfBeyondRange(
      builder, integer,
      isSigned ? builder.CreateSIToFP(source, to) : builder.CreateUIToFP(source, to), isSigned);
}

/// The nearest value to `real` in the type of `truncated`, which holds it if it is in range.
llvm::Value *saturated(llvm::IRBuilder<> &builder, llvm::Value *real, llvm::Value *truncated,
                       bool isSigned) {
  llvm::Type *type = truncated->getType();
  llvm::Value *result = builder.CreateSelect(builder.createIsFPClass(real, llvm::fcNan),
                                             llvm::Constant::getNullValue(type), truncated);
  const unsigned bits = type->getScalarSizeInBits();
  for (const bool isUpper : {false, true}) {
    const llvm::APSInt limit = isUpper ? llvm::APSInt::getMaxValue(bits, !isSigned)
                                       : llvm::APSInt::getMinValue(bits, !isSigned);
    llvm::APFloat edge(real->getType()->getScalarType()->getFltSemantics());
    edge.convertFromAPInt(limit, isSigned, llvm::RoundingMode::TowardZero);
    llvm::Value *isBeyond =
        builder.CreateFCmp(isUpper ? llvm::CmpInst::FCMP_OGT : llvm::CmpInst::FCMP_OLT, real,
                           llvm::ConstantFP::get(real->getType(), edge));
    result = builder.CreateSelect(isBeyond, llvm::ConstantInt::get(type, limit), result);
  }
  return result;
}

llvm::Value *truncatedReal(Body &body, llvm::Value *real, llvm::Type *to, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *wide = convertibleType(body, to);
  llvm::Value *integer =
      isSigned ? builder.CreateFPToSI(real, wide) : builder.CreateFPToUI(real, wide);
  return wide == to ? integer : builder.CreateTrunc(keptWide(body, integer), to);
}

/// LLVM saturates only where it can call a function.
llvm::Value *saturatedReal(Body &body, llvm::Value *real, llvm::Type *to, bool isSigned) {
  if (convertibleType(body, to)->getScalarSizeInBits() > 128)
    return saturated(body.builder, real, truncatedReal(body, real, to, isSigned), isSigned);
  return body.builder.CreateIntrinsic(isSigned ? llvm::Intrinsic::fptosi_sat
                                               : llvm::Intrinsic::fptoui_sat,
                                      {to, real->getType()}, {real});
}

/// A float holds any 16-bit real, and LLVM knows few conversions of those.
llvm::Value *widenedToFloat(llvm::IRBuilder<> &builder, llvm::Value *real) {
  llvm::Type *type = real->getType();
  if (!type->getScalarType()->isBFloatTy())
    return type->getScalarSizeInBits() < 32 ? builder.CreateFPExt(real, floatLike(type)) : real;
  // A bfloat is the upper half of a float. LLVM would merge an extension with the next one.
  llvm::Value *bits = builder.CreateBitCast(real, type->getWithNewType(builder.getInt16Ty()));
  bits = builder.CreateZExt(bits, type->getWithNewType(builder.getInt32Ty()));
  return builder.CreateBitCast(builder.CreateShl(bits, 16), floatLike(type));
}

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

NearestFloat nearestToInteger(Body &body, llvm::Value *integer, bool isSigned, llvm::Type *single) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Value *nearest = integerAsReal(body, integer, single, isSigned);
  // The nearest may lie beyond the type.
  llvm::Value *back = saturatedReal(body, nearest, integer->getType(), isSigned);
  return {nearest, builder.CreateICmpNE(back, integer),
          builder.CreateICmpUGT(magnitudeOf(builder, back, isSigned),
                                magnitudeOf(builder, integer, isSigned))};
}

/// The bits of a float that rounds to the same bfloat as `value` does: if none is exact, the
/// neighbour whose last bit is set.
llvm::Value *bitsOfOddFloat(Body &body, llvm::Value *value, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *type = value->getType();
  llvm::Type *single = floatLike(type);
  llvm::Type *word = type->getWithNewType(builder.getInt32Ty());
  const bool isReal = type->isFPOrFPVectorTy();
  if (isReal && type->getScalarSizeInBits() <= 32)
    return builder.CreateBitCast(widenedToFloat(builder, value), word);
  const NearestFloat nearest = isReal ? nearestToReal(builder, value, single)
                                      : nearestToInteger(body, value, isSigned, single);
  llvm::Value *truncated = builder.CreateSub(builder.CreateBitCast(nearest.value, word),
                                             builder.CreateZExt(nearest.isFurtherFromZero, word));
  return builder.CreateOr(truncated, builder.CreateZExt(nearest.isInexact, word));
}

/// The bits of the nearest bfloat. LLVM's own conversion rounds an integer twice.
llvm::Value *roundToBFloat(Body &body, llvm::Value *value, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  const llvm::IRBuilderBase::FastMathFlagGuard saved(builder);
  builder.clearFastMathFlags();
  llvm::Value *bits = bitsOfOddFloat(body, value, isSigned);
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
  return builder.CreateTrunc(builder.CreateLShr(rounded, 16), word->getWithNewBitWidth(16));
}

} // namespace

bool isRoundedFromX87(const Body &body, const llvm::Type *type) {
  const abi::Target &target = body.module.model.target();
  if (!target.isX86Linux() || target.hasSse2 || target.longDouble != abi::FloatFormat::X87 ||
      !body.ast.getTargetInfo().hasLongDoubleType())
    return false;
  // This is where the driver puts -fexcess-precision.
  return body.unit.language.getFloat16ExcessPrecision() == clang::LangOptions::FPP_Standard &&
         (type->isDoubleTy() || (type->isFloatTy() && target.vectorRegisterSize == 0));
}

llvm::Value *convertToReal(Body &body, llvm::Value *value, llvm::Type *to, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  if (to->getScalarType()->isBFloatTy())
    return builder.CreateBitCast(roundToBFloat(body, value, isSigned), to);
  const unsigned fromBits = value->getType()->getScalarSizeInBits();
  if (isRoundedFromX87(body, to)) {
    llvm::Type *extended = llvm::Type::getX86_FP80Ty(to->getContext());
    if (value->getType()->isIntegerTy() && fromBits <= 64)
      value = integerAsReal(body, value, extended, isSigned);
    // The optimiser would move the rounding up to the operands, and the back end then omit it.
    if (value->getType() == extended && !llvm::isa<llvm::Constant>(value))
      value = builder.CreateArithmeticFence(value, extended);
  }
  // Every integer that is finite as a half is exact as a float.
  if (value->getType()->isIntOrIntVectorTy())
    value = integerAsReal(body, value,
                          to->getScalarType()->isHalfTy() && fromBits > 64 ? floatLike(to) : to,
                          isSigned);
  else if (value->getType()->getScalarType()->isBFloatTy())
    value = widenedToFloat(builder, value);
  if (value->getType() == to)
    return value;
  return value->getType()->getScalarSizeInBits() < to->getScalarSizeInBits()
             ? builder.CreateFPExt(value, to)
             : builder.CreateFPTrunc(value, to);
}

llvm::Value *convertToInteger(Body &body, llvm::Value *real, llvm::Type *to, bool isSigned) {
  llvm::IRBuilder<> &builder = body.builder;
  if (to->getScalarSizeInBits() > 64 || real->getType()->getScalarType()->isBFloatTy())
    real = widenedToFloat(builder, real);
  if (refusesUnderEnvironment(body, to))
    return llvm::PoisonValue::get(to);
  return body.unit.options.StrictFloatCastOverflow ? truncatedReal(body, real, to, isSigned)
                                                   : saturatedReal(body, real, to, isSigned);
}

void defineBFloatSupport(Unit &unit) {
  constexpr llvm::StringLiteral name = "__truncsfbf2";
  const abi::Target &target = unit.module.model.target();
  if (target.isAArch64() || target.system != abi::System::Linux ||
      !hasImported(unit, unit.ast.BFloat16Ty) || unit.module.ir.getNamedValue(name))
    return;
  // A half is returned in the same way, and moving one calls nothing.
  llvm::Type *half = llvm::Type::getHalfTy(unit.module.context);
  auto *type = llvm::FunctionType::get(half, floatLike(half), /*isVarArg=*/false);
  llvm::Function *function = defineHelper(unit, name, type, {}, [&](Body &body) {
    body.builder.CreateRet(body.builder.CreateBitCast(
        roundToBFloat(body, body.ir.getArg(0), /*isSigned=*/true), half));
    body.endBlock();
  });
  function->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  function->setVisibility(llvm::GlobalValue::HiddenVisibility);
  addComdatIfMergeable(unit, *function);
  emit::markUsedByCompiler(unit.module, function);
}

} // namespace tenon::lower

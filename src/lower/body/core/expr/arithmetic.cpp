// Arithmetic on integers, reals, pointers and vectors of them.
#include "lower/body/core/expr/arithmetic.h"

#include "abi/model/model.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/access/member_pointers.h"
#include "lower/body/core/expr/conversions.h"
#include "lower/body/core/expr/real_conversions.h"
#include "lower/body/frame/float_rules.h"
#include "lower/body/frame/processor.h"
#include "lower/body/frame/traps.h"
#include "lower/body/recursion.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

/// The size that a pointer to `element` steps by. GNU C steps `void *` and functions by bytes.
llvm::Value *strideOf(Body &body, clang::QualType element) {
  return element->isVoidType() || element->isFunctionType() ? body.module.sizeConstant(1)
                                                            : emitSizeOf(body, element);
}

llvm::Value *comparable(Body &body, TypedValue operand) {
  return hasStrictTablePointers(body.unit)
             ? stripPointer(body, operand.value, operand.type->getPointeeType())
             : operand.value;
}

llvm::Value *emitPointerDifference(Body &body, const Arithmetic &operation) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *type = valueType(body.unit, operation.resultType);
  llvm::Value *left = builder.CreatePtrToInt(comparable(body, operation.left), type);
  llvm::Value *bytes =
      builder.CreateSub(left, builder.CreatePtrToInt(comparable(body, operation.right), type));
  llvm::Value *stride = strideOf(body, operation.left.type->getPointeeType());
  const auto *known = llvm::dyn_cast<llvm::ConstantInt>(stride);
  if (known && known->getValue().isPowerOf2())
    return known->isOne()
               ? bytes
               : builder.CreateAShr(bytes, known->getValue().logBase2(), "", /*isExact=*/true);
  return builder.CreateExactSDiv(bytes, stride);
}

llvm::Value *emitPointerArithmetic(Body &body, const Arithmetic &operation) {
  TypedValue pointer = operation.left;
  TypedValue index = operation.right;
  if (!pointer.value->getType()->isPointerTy())
    std::swap(pointer, index);
  if (index.value->getType()->isPointerTy())
    return emitPointerDifference(body, operation);
  return advancePointer(
      body, pointer.value, pointer.type->getPointeeType(), index.value, index.type,
      operation.opcode == clang::BO_Sub ? Direction::Backward : Direction::Forward);
}

/// The multiplication that `value` is the only use of, if there is one.
llvm::Instruction *unusedProduct(llvm::Value *value) {
  auto *product = llvm::dyn_cast<llvm::Instruction>(value);
  return product && product->getOpcode() == llvm::Instruction::FMul && product->use_empty()
             ? product
             : nullptr;
}

/// Within one expression, a product and a sum may be contracted into one rounding.
llvm::Value *tryContract(Body &body, const Arithmetic &operation) {
  llvm::IRBuilder<> &builder = body.builder;
  const bool subtracts = operation.opcode == clang::BO_Sub;
  llvm::Instruction *product = unusedProduct(operation.left.value);
  const bool productIsFirst = product != nullptr;
  if (!productIsFirst)
    product = unusedProduct(operation.right.value);
  if (!product || operation.left.value == operation.right.value ||
      !operation.source->getFPFeaturesInEffect(body.unit.language).allowFPContractWithinStatement())
    return nullptr;
  llvm::Value *factor = product->getOperand(0);
  llvm::Value *addend = productIsFirst ? operation.right.value : operation.left.value;
  if (subtracts) {
    llvm::Value *&negated = productIsFirst ? addend : factor;
    negated = builder.CreateFNeg(negated);
  }
  llvm::Value *result = builder.CreateIntrinsic(llvm::Intrinsic::fmuladd, {product->getType()},
                                                {factor, product->getOperand(1), addend});
  product->eraseFromParent();
  return result;
}

llvm::Value *emitRealArithmetic(Body &body, const Arithmetic &operation) {
  const FloatRules rules(body, operation.source);
  llvm::Value *left = operation.left.value;
  llvm::Value *right = operation.right.value;
  if (operation.opcode == clang::BO_Mul)
    return body.builder.CreateFMul(left, right);
  if (operation.opcode == clang::BO_Div)
    return body.builder.CreateFDiv(left, right);
  if (llvm::Value *contracted = tryContract(body, operation))
    return contracted;
  return operation.opcode == clang::BO_Add ? body.builder.CreateFAdd(left, right)
                                           : body.builder.CreateFSub(left, right);
}

/// The function that -ftrapv-handler names is told the operands, the operation and its width, and
/// supplies the result.
llvm::Value *callOverflowHandler(Body &body, llvm::Instruction::BinaryOps opcode, llvm::Value *left,
                                 llvm::Value *right) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *wide = builder.getInt64Ty();
  llvm::Type *byte = builder.getInt8Ty();
  const llvm::FunctionCallee handler = body.module.ir.getOrInsertFunction(
      body.unit.language.OverflowHandler,
      llvm::FunctionType::get(wide, {wide, wide, byte, byte}, /*isVarArg=*/true));
  // Twice the operation's number, and one for "signed".
  const uint8_t operation = opcode == llvm::Instruction::Add   ? 3
                            : opcode == llvm::Instruction::Sub ? 5
                                                               : 7;
  llvm::Value *result = body.scopes().callNothrow(
      handler,
      {builder.CreateSExtOrTrunc(left, wide), builder.CreateSExtOrTrunc(right, wide),
       builder.getInt8(operation), builder.getInt8(left->getType()->getIntegerBitWidth())});
  return builder.CreateSExtOrTrunc(result, left->getType());
}

llvm::Value *emitTrappingArithmetic(Body &body, llvm::Instruction::BinaryOps opcode,
                                    llvm::Value *left, llvm::Value *right) {
  llvm::IRBuilder<> &builder = body.builder;
  const llvm::Intrinsic::ID checked =
      opcode == llvm::Instruction::Add   ? llvm::Intrinsic::sadd_with_overflow
      : opcode == llvm::Instruction::Sub ? llvm::Intrinsic::ssub_with_overflow
                                         : llvm::Intrinsic::smul_with_overflow;
  llvm::Value *result = builder.CreateBinaryIntrinsic(checked, left, right);
  llvm::BasicBlock *overflow = body.makeBlock("overflow");
  llvm::BasicBlock *fits = body.makeBlock("fits");
  builder.CreateCondBr(builder.CreateExtractValue(result, 1), overflow, fits);
  body.enter(overflow);
  if (body.unit.language.OverflowHandler.empty()) {
    emitTrapInstruction(body, llvm::Intrinsic::trap);
    body.enter(fits);
    return builder.CreateExtractValue(result, 0);
  }
  emit::Merge merge(body);
  merge.arrive(callOverflowHandler(body, opcode, left, right));
  body.enter(fits);
  merge.arrive(builder.CreateExtractValue(result, 0));
  return merge.finish();
}

/// Addition, subtraction and multiplication, whose signed overflow the options define.
llvm::Value *emitOverflowing(Body &body, llvm::Instruction::BinaryOps opcode, llvm::Value *left,
                             llvm::Value *right, clang::QualType type) {
  if (trapsOnOverflow(body, type))
    return emitTrappingArithmetic(body, opcode, left, right);
  llvm::Value *result = body.builder.CreateBinOp(opcode, left, right);
  auto *instruction = llvm::dyn_cast<llvm::BinaryOperator>(result);
  if (instruction && type->isSignedIntegerOrEnumerationType() &&
      !body.unit.language.isSignedOverflowDefined())
    instruction->setHasNoSignedWrap();
  return result;
}

llvm::Value *emitIntegerArithmetic(Body &body, const Arithmetic &operation) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Value *left = operation.left.value;
  llvm::Value *right = operation.right.value;
  const clang::QualType type = operation.resultType;
  const bool isSigned = type->hasSignedIntegerRepresentation();
  switch (operation.opcode) {
  case clang::BO_Add:
    return emitOverflowing(body, llvm::Instruction::Add, left, right, type);
  case clang::BO_Sub:
    return emitOverflowing(body, llvm::Instruction::Sub, left, right, type);
  case clang::BO_Mul:
    return emitOverflowing(body, llvm::Instruction::Mul, left, right, type);
  case clang::BO_Div:
    return isSigned ? builder.CreateSDiv(left, right) : builder.CreateUDiv(left, right);
  case clang::BO_Rem:
    return isSigned ? builder.CreateSRem(left, right) : builder.CreateURem(left, right);
  case clang::BO_Shl:
    return builder.CreateShl(left, builder.CreateZExtOrTrunc(right, left->getType()));
  case clang::BO_Shr:
    right = builder.CreateZExtOrTrunc(right, left->getType());
    return isSigned ? builder.CreateAShr(left, right) : builder.CreateLShr(left, right);
  case clang::BO_And:
    return builder.CreateAnd(left, right);
  case clang::BO_Xor:
    return builder.CreateXor(left, right);
  default:
    return builder.CreateOr(left, right);
  }
}

struct Predicates {
  llvm::CmpInst::Predicate ofSigned, ofUnsigned, ofReal;
};

Predicates predicatesOf(clang::BinaryOperatorKind opcode) {
  using Compare = llvm::CmpInst;
  switch (opcode) {
  case clang::BO_LT:
    return {Compare::ICMP_SLT, Compare::ICMP_ULT, Compare::FCMP_OLT};
  case clang::BO_GT:
    return {Compare::ICMP_SGT, Compare::ICMP_UGT, Compare::FCMP_OGT};
  case clang::BO_LE:
    return {Compare::ICMP_SLE, Compare::ICMP_ULE, Compare::FCMP_OLE};
  case clang::BO_GE:
    return {Compare::ICMP_SGE, Compare::ICMP_UGE, Compare::FCMP_OGE};
  case clang::BO_EQ:
    return {Compare::ICMP_EQ, Compare::ICMP_EQ, Compare::FCMP_OEQ};
  default:
    return {Compare::ICMP_NE, Compare::ICMP_NE, Compare::FCMP_UNE};
  }
}

TypedValue complexPart(Body &body, TypedValue number, unsigned index) {
  if (const auto *complex = number.type->getAs<clang::ComplexType>())
    return {body.builder.CreateExtractValue(number.value, index), complex->getElementType()};
  return {index == 0 ? number.value : llvm::Constant::getNullValue(number.value->getType()),
          number.type};
}

} // namespace

bool trapsOnOverflow(const Body &body, clang::QualType type) {
  return body.unit.language.getSignedOverflowBehavior() == clang::LangOptions::SOB_Trapping &&
         type->isSignedIntegerOrEnumerationType();
}

llvm::Value *advancePointer(Body &body, llvm::Value *pointer, clang::QualType element,
                            llvm::Value *index, clang::QualType indexType, Direction direction) {
  const bool subtracts = direction == Direction::Backward;
  llvm::IRBuilder<> &builder = body.builder;
  const bool isSigned = indexType->isSignedIntegerOrEnumerationType();
  index = builder.CreateIntCast(index, body.module.sizeType(), isSigned);
  if (subtracts)
    index = builder.CreateNeg(index);
  llvm::Type *step = builder.getInt8Ty();
  if (element->isVariablyModifiedType() && element->isArrayType())
    index = builder.CreateMul(index, strideOf(body, element));
  else if (!element->isVoidType())
    step = memoryType(body.unit, element);
  // Old code turns an integer into a pointer by adding it to null.
  if (llvm::isa<llvm::ConstantPointerNull>(pointer) && step->isIntegerTy(8))
    return builder.CreateIntToPtr(index, pointer->getType());
  auto flags = llvm::GEPNoWrapFlags::none();
  if (!body.unit.language.PointerOverflowDefined && !llvm::isa<llvm::ConstantPointerNull>(pointer))
    flags = isSigned || subtracts
                ? llvm::GEPNoWrapFlags::inBounds()
                : llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap();
  return builder.CreateGEP(step, pointer, index, "", flags);
}

llvm::Value *emitArithmetic(Body &body, const Arithmetic &operation) {
  llvm::Type *left = operation.left.value->getType();
  llvm::Type *right = operation.right.value->getType();
  if (left->isPointerTy() || right->isPointerTy())
    return emitPointerArithmetic(body, operation);
  if (left->isStructTy() || right->isStructTy())
    return emitComplexArithmetic(body, operation);
  if (operation.resultType->isMatrixType() || operation.resultType->isFixedPointType()) {
    body.unit.unsupported(operation.source->getExprLoc(), "matrix or fixed-point arithmetic");
    return operation.left.value;
  }
  return left->isFPOrFPVectorTy() ? emitRealArithmetic(body, operation)
                                  : emitIntegerArithmetic(body, operation);
}

llvm::Value *emitComparison(Body &body, clang::BinaryOperatorKind opcode, TypedValue left,
                            TypedValue right) {
  llvm::IRBuilder<> &builder = body.builder;
  if (left.type->isMemberPointerType()) {
    llvm::Value *equal = areMemberPointersEqual(body, left.value, right.value, left.type);
    return opcode == clang::BO_EQ ? equal : builder.CreateNot(equal);
  }
  if (left.type->isAnyComplexType() || right.type->isAnyComplexType()) {
    const auto compare = [&](unsigned index) {
      const TypedValue first = complexPart(body, left, index);
      return emitComparison(body, opcode, first, complexPart(body, right, index));
    };
    llvm::Value *real = compare(0);
    return builder.CreateBinOp(
        opcode == clang::BO_EQ ? llvm::Instruction::And : llvm::Instruction::Or, real, compare(1));
  }
  const Predicates predicates = predicatesOf(opcode);
  if (left.value->getType()->isFPOrFPVectorTy())
    // Only an ordering signals on a quiet NaN.
    return clang::BinaryOperator::isEqualityOp(opcode)
               ? builder.CreateFCmp(predicates.ofReal, left.value, right.value)
               : builder.CreateFCmpS(predicates.ofReal, left.value, right.value);
  left.value = comparable(body, left);
  right.value = comparable(body, right);
  return builder.CreateICmp(left.type->hasSignedIntegerRepresentation() ? predicates.ofSigned
                                                                        : predicates.ofUnsigned,
                            left.value, right.value);
}

llvm::Value *emitNegation(Body &body, TypedValue operand, const clang::Expr *source) {
  llvm::Type *type = operand.value->getType();
  if (type->isStructTy()) {
    llvm::Value *real = emitNegation(body, complexPart(body, operand, 0), source);
    return makeComplex(body, real, emitNegation(body, complexPart(body, operand, 1), source));
  }
  if (!type->isFPOrFPVectorTy())
    return emitOverflowing(body, llvm::Instruction::Sub, llvm::Constant::getNullValue(type),
                           operand.value, operand.type);
  const FloatRules rules(body, source);
  return body.builder.CreateFNeg(operand.value);
}

clang::QualType evaluationType(Body &body, clang::QualType type) {
  const auto *complex = type->getAs<clang::ComplexType>();
  if (body.module.model.target().isX86Linux() && type->isFloatingType() &&
      isRoundedFromX87(body, valueType(body.unit, complex ? complex->getElementType() : type)))
    return complex ? body.ast.getComplexType(body.ast.LongDoubleTy) : body.ast.LongDoubleTy;
  if (complex)
    return complex->getElementType().UseExcessPrecision(body.ast)
               ? body.ast.getComplexType(body.ast.FloatTy)
               : type;
  if (!type->hasFloatingRepresentation() || !type.UseExcessPrecision(body.ast))
    return type;
  // The operators stand for AVX10's instructions on bfloats, as in `_mm_add_pbh`.
  if (const auto *vector = type->getAs<clang::VectorType>())
    if (vector->getElementType()->isBFloat16Type() && hasProcessorFeature(body, "avx10.2"))
      return type;
  if (const auto *vector = type->getAs<clang::VectorType>())
    return body.ast.getVectorType(body.ast.FloatTy, vector->getNumElements(),
                                  vector->getVectorKind());
  return body.ast.FloatTy;
}

TypedValue emitWithExcessPrecision(Body &body, const clang::Expr *expr) {
  const clang::QualType type = evaluationType(body, expr->getType());
  if (type == expr->getType())
    return {emitScalar(body, expr), type};
  const clang::Expr *bare = expr->IgnoreParens();
  const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(bare);
  if (binary && (binary->isAdditiveOp() || binary->isMultiplicativeOp())) {
    const TypedValue left = emitWithExcessPrecision(body, binary->getLHS());
    const TypedValue right = emitWithExcessPrecision(body, binary->getRHS());
    return {emitArithmetic(body, {binary->getOpcode(), left, right, type, binary}), type};
  }
  const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(bare);
  if (unary && unary->getOpcode() == clang::UO_Plus)
    return emitWithExcessPrecision(body, unary->getSubExpr());
  if (unary && unary->getOpcode() == clang::UO_Minus)
    return {emitNegation(body, emitWithExcessPrecision(body, unary->getSubExpr()), unary), type};
  return {convertScalar(body, emitScalar(body, expr), expr->getType(), type), type};
}

} // namespace tenon::lower

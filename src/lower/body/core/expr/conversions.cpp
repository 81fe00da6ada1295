// Conversions whose result is a scalar.
#include "lower/body/core/expr/conversions.h"

#include "lower/body/access/array_bounds.h"
#include "lower/body/access/bases.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/member_pointers.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/expr/arithmetic.h"
#include "lower/body/core/expr/assignment.h"
#include "lower/body/core/expr/conditions.h"
#include "lower/body/core/expr/names.h"
#include "lower/body/core/expr/real_conversions.h"
#include "lower/body/core/expr/runtime_types.h"
#include "lower/body/core/expr/wrappers.h"
#include "lower/body/frame/float_rules.h"
#include "lower/body/recursion.h"
#include "lower/constant/member_pointers.h"
#include "lower/debug/debug.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

/// Between integers and reals, or element by element between vectors of them.
llvm::Value *convertNumber(Body &body, llvm::Value *value, clang::QualType from,
                           clang::QualType to) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *source = value->getType();
  llvm::Type *target = valueType(body.unit, to);
  if (source == target)
    return value;
  if (target->isFPOrFPVectorTy())
    return convertToReal(body, value, target, from->hasSignedIntegerRepresentation());
  if (source->isFPOrFPVectorTy())
    return convertToInteger(body, value, target, to->hasSignedIntegerRepresentation());
  if (source->isPointerTy())
    return target->isPointerTy()
               ? builder.CreateAddrSpaceCast(value, target)
               : builder.CreatePtrToInt(stripPointer(body, value, from->getPointeeType()), target);
  const bool isSigned = from->hasSignedIntegerRepresentation();
  if (target->isPointerTy())
    return launderPointer(
        body,
        builder.CreateIntToPtr(
            builder.CreateIntCast(value, body.module.ir.getDataLayout().getIntPtrType(target),
                                  isSigned),
            target),
        to->getPointeeType());
  return builder.CreateIntCast(value, target, isSigned);
}

llvm::Value *emitLoad(Body &body, const clang::Expr *source) {
  const clang::QualType type = source->getType();
  if (llvm::Constant *known = tryFoldVariable(body, source))
    return known;
  // Reading each arm needs no address, which a bit-field or a constant would lack.
  const auto *choice = llvm::dyn_cast<clang::AbstractConditionalOperator>(source->IgnoreParens());
  if (choice && choice->isGLValue()) {
    llvm::Value *poison = llvm::PoisonValue::get(valueType(body.unit, type));
    llvm::Value *value = emitChoice(body, choice, [&](const clang::Expr *arm) {
      if (arm->isGLValue())
        return emitLoad(body, arm);
      emitDiscarded(body, arm);
      return poison;
    });
    return value ? value : poison;
  }
  // An update gives the value that it stored: another thread may have changed the object since.
  const auto *step = llvm::dyn_cast<clang::UnaryOperator>(source->IgnoreParens());
  if (step && step->isIncrementDecrementOp())
    return emitIncrement(body, step).value;
  const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(source->IgnoreParens());
  if (binary && binary->isAssignmentOp() && !type.isVolatileQualified())
    return emitAssignment(body, binary).value;
  if (binary && binary->isCommaOp()) {
    emitDiscarded(body, binary->getLHS());
    return emitLoad(body, binary->getRHS());
  }
  const LValue object = emitLValue(body, source);
  if (type->isNullPtrType())
    return llvm::Constant::getNullValue(valueType(body.unit, type));
  setLocation(body, source->getExprLoc());
  return load(body, object);
}

/// The same bits as another type of the same size.
llvm::Value *reinterpret(Body &body, llvm::Value *value, clang::QualType from, clang::QualType to) {
  llvm::Type *target = valueType(body.unit, to);
  if (value->getType()->isPointerTy() && target->isPointerTy())
    return launderPointer(body,
                          body.builder.CreatePointerBitCastOrAddrSpaceCast(
                              stripPointer(body, value, from->getPointeeType()), target),
                          to->getPointeeType());
  if (llvm::CastInst::isBitCastable(value->getType(), target))
    return body.builder.CreateBitCast(value, target);
  const Address scratch = allocateTemporary(body, from);
  const AccessPath anyType{.mayAliasAnything = true};
  storeInitial(body, value, {scratch, from, LValue::Kind::Memory, anyType});
  return load(body, {scratch, to, LValue::Kind::Memory, anyType});
}

/// Whether `type` is a vector whose lanes fill all its bytes.
bool isDenseVector(Body &body, clang::QualType type) {
  return type->isVectorType() && !type->isExtVectorBoolType() &&
         valueType(body.unit, type)->getPrimitiveSizeInBits() == 8 * sizeOf(body.unit, type);
}

/// `__builtin_bit_cast`, which <arm_neon.h> puts around every result. A temporary vector stays out
/// of memory, from where the optimiser would take a lone lane to a general register.
llvm::Value *emitBitsAs(Body &body, const clang::Expr *source, clang::QualType to) {
  const auto *temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(source);
  if (temporary && isDenseVector(body, source->getType()) && isDenseVector(body, to))
    return body.builder.CreateBitCast(emitScalar(body, temporary->getSubExpr()),
                                      valueType(body.unit, to));
  return load(
      body,
      {emitLValue(body, source).address, to, LValue::Kind::Memory, {.mayAliasAnything = true}});
}

Nullness nullnessOf(const clang::CastExpr *cast) {
  return cast->getCastKind() != clang::CK_UncheckedDerivedToBase &&
                 !llvm::isa<clang::CXXThisExpr>(cast->getSubExpr()->IgnoreParenImpCasts())
             ? Nullness::MayBeNull
             : Nullness::NeverNull;
}

} // namespace

llvm::Value *isNonZero(Body &body, llvm::Value *value, clang::QualType type) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *form = value->getType();
  if (form->isIntOrIntVectorTy(1))
    return value;
  type = type.getAtomicUnqualifiedType();
  if (type->isMemberPointerType())
    return isMemberPointerSet(body, value, type);
  if (const auto *complex = type->getAs<clang::ComplexType>()) {
    const clang::QualType part = complex->getElementType();
    llvm::Value *real = isNonZero(body, builder.CreateExtractValue(value, 0), part);
    return builder.CreateOr(real, isNonZero(body, builder.CreateExtractValue(value, 1), part));
  }
  llvm::Value *zero = llvm::Constant::getNullValue(form);
  return form->isFPOrFPVectorTy() ? builder.CreateFCmpUNE(value, zero)
                                  : builder.CreateICmpNE(value, zero);
}

llvm::Value *convertScalar(Body &body, llvm::Value *value, clang::QualType from,
                           clang::QualType to) {
  if (from.getCanonicalType().getTypePtr() == to.getCanonicalType().getTypePtr())
    return value;
  from = from.getAtomicUnqualifiedType();
  to = to.getAtomicUnqualifiedType();
  // An enumeration is reached through its underlying type ([expr.static.cast]).
  if (const clang::EnumDecl *enumeration = to->getAsEnumDecl();
      enumeration && enumeration->isFixed())
    to = enumeration->getIntegerType();
  if (to->isBooleanType() || (to->isExtVectorBoolType() && from->isVectorType()))
    return isNonZero(body, value, from);
  const auto *fromComplex = from->getAs<clang::ComplexType>();
  const auto *toComplex = to->getAs<clang::ComplexType>();
  if (fromComplex || toComplex) {
    const clang::QualType fromPart = fromComplex ? fromComplex->getElementType() : from;
    const clang::QualType toPart = toComplex ? toComplex->getElementType() : to;
    const auto part = [&](unsigned index) {
      return convertScalar(body,
                           fromComplex ? body.builder.CreateExtractValue(value, index) : value,
                           fromPart, toPart);
    };
    llvm::Value *real = part(0);
    if (!toComplex)
      return real;
    return makeComplex(body, real,
                       fromComplex ? part(1) : llvm::Constant::getNullValue(real->getType()));
  }
  const auto *vector = to->getAs<clang::VectorType>();
  if (vector && !from->isVectorType())
    return body.builder.CreateVectorSplat(
        vector->getNumElements(), convertScalar(body, value, from, vector->getElementType()));
  return convertNumber(body, value, from, to);
}

Address emitPointerToClassCast(Body &body, const clang::CastExpr *cast) {
  const Address source = emitPointee(body, cast->getSubExpr()).address;
  return cast->getCastKind() == clang::CK_BaseToDerived
             ? emitDerivedAddress(body, source, cast, nullnessOf(cast))
             : emitBaseAddress(body, source, cast, nullnessOf(cast));
}

llvm::Value *emitScalarCast(Body &body, const clang::CastExpr *cast) {
  const clang::Expr *source = cast->getSubExpr();
  const clang::QualType from = source->getType();
  const clang::QualType to = cast->getType();
  if (llvm::isa<clang::ExplicitCastExpr>(cast))
    emitArrayBounds(body, to);
  switch (cast->getCastKind()) {
  case clang::CK_LValueToRValue:
    return emitLoad(body, source);
  case clang::CK_NoOp:
  case clang::CK_UserDefinedConversion:
  case clang::CK_ConstructorConversion:
  case clang::CK_AtomicToNonAtomic:
  case clang::CK_NonAtomicToAtomic:
  case clang::CK_CPointerToObjCPointerCast:
  case clang::CK_BlockPointerToObjCPointerCast:
  case clang::CK_AnyPointerToBlockPointerCast:
    return emitScalar(body, source);
  case clang::CK_ToVoid:
    emitDiscarded(body, source);
    return nullptr;
  case clang::CK_ArrayToPointerDecay:
  case clang::CK_FunctionToPointerDecay:
    return emitLValue(body, source).address.pointer;
  case clang::CK_BitCast:
    return reinterpret(body, emitScalar(body, source), from, to);
  case clang::CK_LValueBitCast:
  case clang::CK_LValueToRValueBitCast:
    return emitBitsAs(body, source, to);
  case clang::CK_NullToPointer:
    emitDiscarded(body, source);
    return llvm::Constant::getNullValue(valueType(body.unit, to));
  case clang::CK_NullToMemberPointer:
    emitDiscarded(body, source);
    return nullMemberPointer(body.unit, to);
  case clang::CK_BaseToDerivedMemberPointer:
  case clang::CK_DerivedToBaseMemberPointer:
  case clang::CK_ReinterpretMemberPointer:
    return convertMemberPointer(body, emitScalar(body, source), cast);
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived:
    return emitPointerToClassCast(body, cast).pointer;
  case clang::CK_Dynamic:
    return emitDynamicCast(body, emitPointee(body, source).address,
                           llvm::cast<clang::CXXDynamicCastExpr>(cast));
  case clang::CK_BooleanToSignedIntegral:
    return body.builder.CreateSExt(emitScalar(body, source), valueType(body.unit, to));
  case clang::CK_IntegralToBoolean:
  case clang::CK_PointerToBoolean:
  case clang::CK_MemberPointerToBoolean:
    return emitCondition(body, source);
  case clang::CK_IntegralCast:
  case clang::CK_IntegralToPointer:
  case clang::CK_PointerToIntegral:
  case clang::CK_AddressSpaceConversion:
  case clang::CK_VectorSplat:
    return convertScalar(body, emitScalar(body, source), from, to);
  case clang::CK_IntegralToFloating:
  case clang::CK_FloatingToIntegral:
  case clang::CK_FloatingToBoolean:
  case clang::CK_FloatingCast:
  case clang::CK_FloatingRealToComplex:
  case clang::CK_FloatingComplexToReal:
  case clang::CK_FloatingComplexToBoolean:
  case clang::CK_FloatingComplexCast:
  case clang::CK_FloatingComplexToIntegralComplex:
  case clang::CK_IntegralRealToComplex:
  case clang::CK_IntegralComplexToReal:
  case clang::CK_IntegralComplexToBoolean:
  case clang::CK_IntegralComplexCast:
  case clang::CK_IntegralComplexToFloatingComplex: {
    llvm::Value *value = emitScalar(body, source);
    const FloatRules rules(body, cast);
    return convertScalar(body, value, from, to);
  }
  default:
    refuseExpression(body, cast);
    return llvm::PoisonValue::get(valueType(body.unit, to));
  }
}

} // namespace tenon::lower

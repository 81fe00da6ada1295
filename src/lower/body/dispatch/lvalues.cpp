// Evaluating glvalues: finding the object that an expression designates.
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/bases.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/member_pointers.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/call/va_arg.h"
#include "lower/body/core/expr/arithmetic.h"
#include "lower/body/core/expr/assignment.h"
#include "lower/body/core/expr/conditions.h"
#include "lower/body/core/expr/conversions.h"
#include "lower/body/core/expr/names.h"
#include "lower/body/core/expr/runtime_types.h"
#include "lower/body/core/expr/temporaries.h"
#include "lower/body/core/expr/vectors.h"
#include "lower/body/core/expr/wrappers.h"
#include "lower/body/features/coroutine/coroutine.h"
#include "lower/body/features/objc/expressions.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/constant/constant.h"
#include "lower/types/types.h"

#include "clang/AST/StmtVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

/// Whether `pointer` is written as the address of a variable, or of a part of one.
bool pointsIntoVariable(const clang::Expr *pointer) {
  pointer = pointer->IgnoreParens();
  const auto *decay = llvm::dyn_cast<clang::ImplicitCastExpr>(pointer);
  const auto *address = llvm::dyn_cast<clang::UnaryOperator>(pointer);
  const clang::Expr *object = nullptr;
  if (decay && decay->getCastKind() == clang::CK_ArrayToPointerDecay)
    object = decay->getSubExpr()->IgnoreParens();
  else if (address && address->getOpcode() == clang::UO_AddrOf)
    object = address->getSubExpr()->IgnoreParens();
  else
    return false;
  for (const clang::MemberExpr *member = nullptr;
       (member = llvm::dyn_cast<clang::MemberExpr>(object)) && !member->isArrow();)
    object = member->getBase()->IgnoreParens();
  if (const auto *element = llvm::dyn_cast<clang::ArraySubscriptExpr>(object))
    return pointsIntoVariable(element->getBase());
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(object);
  return name && llvm::isa<clang::VarDecl>(name->getDecl());
}

/// Programs write `*(Vector *)&array[0]`, and count on the variable's own alignment being assumed.
LValue emitDereference(Body &body, const clang::Expr *pointer) {
  const clang::QualType type = pointer->getType()->getPointeeType();
  const auto *cast = llvm::dyn_cast<clang::ExplicitCastExpr>(pointer->IgnoreParens());
  if (!cast || cast->getCastKind() != clang::CK_BitCast || type->isAtomicType() ||
      cast->getType()->isVariablyModifiedType() || !pointsIntoVariable(cast->getSubExpr()))
    return emitPointee(body, pointer);
  const Address variable = emitPointee(body, cast->getSubExpr()).address;
  LValue object = lvalueAt(body, variable.pointer, type);
  object.address.alignment = std::min(object.address.alignment, variable.alignment);
  return object;
}

/// Part of an object, such as an element, whose access says nothing of the path to it.
LValue partOf(const LValue &whole, Address address, clang::QualType type) {
  LValue part{address, type};
  part.path.mayAliasAnything = whole.path.mayAliasAnything;
  return part;
}

class LValueEvaluator : public clang::ConstStmtVisitor<LValueEvaluator, LValue> {
public:
  explicit LValueEvaluator(Body &body) : body_(body) {}

  LValue VisitExpr(const clang::Expr *expr) {
    LValue result;
    if (forwardToResult(body_, expr, [&](const auto *inner) { result = emitLValue(body_, inner); }))
      return result;
    if (const std::optional<LValue> object = emitObjCLValue(body_, expr))
      return *object;
    refuseExpression(body_, expr);
    return at(llvm::PoisonValue::get(body_.module.pointerType()), expr);
  }

  LValue VisitDeclRefExpr(const clang::DeclRefExpr *expr) { return emitDeclReference(body_, expr); }
  LValue VisitMaterializeTemporaryExpr(const clang::MaterializeTemporaryExpr *expr) {
    return emitMaterialized(body_, expr);
  }
  LValue VisitExtVectorElementExpr(const clang::ExtVectorElementExpr *expr) {
    return emitSwizzle(body_, expr);
  }
  LValue VisitCallExpr(const clang::CallExpr *expr) {
    return at(emitCall(body_, expr).scalar, expr);
  }
  LValue VisitCoroutineSuspendExpr(const clang::CoroutineSuspendExpr *expr) {
    return at(emitSuspend(body_, expr).scalar, expr);
  }
  LValue VisitVAArgExpr(const clang::VAArgExpr *expr) {
    return at(emitVaArg(body_, expr).scalar, expr);
  }
  LValue VisitCXXTypeidExpr(const clang::CXXTypeidExpr *expr) {
    return at(emitTypeid(body_, expr), expr);
  }
  LValue VisitCXXUuidofExpr(const clang::CXXUuidofExpr *expr) {
    return at(addressOfDecl(body_.unit, expr->getGuidDecl()), expr);
  }
  LValue VisitStringLiteral(const clang::StringLiteral *expr) {
    return at(addressOfString(body_.unit, expr), expr);
  }
  LValue VisitPredefinedExpr(const clang::PredefinedExpr *expr) {
    return VisitStringLiteral(expr->getFunctionName());
  }

  LValue VisitOpaqueValueExpr(const clang::OpaqueValueExpr *expr) {
    const OpaqueResult *bound = findOpaque(body_, expr);
    return bound ? bound->object : VisitExpr(expr);
  }

  LValue VisitConstantExpr(const clang::ConstantExpr *expr) {
    if (expr->hasAPValueResult() && expr->getAPValueResult().isLValue())
      if (llvm::Constant *address = tryConstantScalar(body_.unit, expr->getAPValueResult(),
                                                      body_.ast.getPointerType(expr->getType())))
        return at(address, expr);
    return VisitExpr(expr);
  }

  LValue VisitExprWithCleanups(const clang::ExprWithCleanups *expr) {
    const emit::ScopeDepth depth = body_.scopes().depth();
    const LValue result = emitLValue(body_, expr->getSubExpr());
    body_.scopes().leaveExpression(depth);
    return result;
  }

  LValue VisitMemberExpr(const clang::MemberExpr *expr) {
    const auto *field = llvm::dyn_cast<clang::FieldDecl>(expr->getMemberDecl());
    if (!field) {
      emitDiscarded(body_, expr->getBase());
      return emitNamedObject(body_, expr->getMemberDecl(), expr, expr->isNonOdrUse());
    }
    const LValue object = objectOf(expr->getBase(), expr->isArrow());
    // In a friend template that a class template defines, Sema may leave the pattern's field.
    if (field->getParent()->isDependentContext())
      field = *std::next(object.type->getAsRecordDecl()->field_begin(), field->getFieldIndex());
    return memberOf(body_, object, field);
  }

  LValue VisitArraySubscriptExpr(const clang::ArraySubscriptExpr *expr) {
    // C++17 evaluates the operands from left to right, whichever of them is the index.
    const bool indexIsFirst = expr->getIdx() == expr->getLHS();
    llvm::Value *index = indexIsFirst ? emitScalar(body_, expr->getIdx()) : nullptr;
    const bool isVector = expr->getBase()->getType()->isSubscriptableVectorType();
    const LValue base = objectOf(expr->getBase(), !isVector);
    if (!indexIsFirst)
      index = emitScalar(body_, expr->getIdx());
    // The type has been refused, and what stands in for it has no elements.
    if (base.type->isSizelessType())
      return lvalueAt(body_, base.address.pointer, expr->getType());
    if (isVector)
      return vectorElement(base, index, expr);
    const clang::QualType element = expr->getType();
    llvm::Value *pointer = advancePointer(body_, base.address.pointer, element, index,
                                          expr->getIdx()->getType(), Direction::Forward);
    const uint64_t stride =
        sizeOf(body_.unit,
               element->isVariablyModifiedType() ? body_.ast.getBaseElementType(element) : element);
    const auto *known = llvm::dyn_cast<llvm::ConstantInt>(index);
    const uint64_t offset =
        known ? stride * known->getValue().sextOrTrunc(64).getZExtValue() : stride;
    return partOf(base, {pointer, llvm::commonAlignment(base.address.alignment, offset)}, element);
  }

  LValue VisitUnaryOperator(const clang::UnaryOperator *expr) {
    if (expr->getOpcode() == clang::UO_Deref)
      return emitDereference(body_, expr->getSubExpr());
    if (expr->isIncrementDecrementOp())
      return emitIncrement(body_, expr).target;
    if (expr->getOpcode() != clang::UO_Real && expr->getOpcode() != clang::UO_Imag)
      return VisitExpr(expr);
    const LValue whole = emitLValue(body_, expr->getSubExpr());
    if (!whole.type->isAnyComplexType())
      return whole;
    const uint64_t offset =
        expr->getOpcode() == clang::UO_Imag ? sizeOf(body_.unit, expr->getType()) : 0;
    LValue part{whole.address.offsetBy(body_.builder, static_cast<int64_t>(offset)),
                expr->getType().withCVRQualifiers(whole.type.getCVRQualifiers())};
    part.path.mayAliasAnything = true;
    return part;
  }

  LValue VisitBinaryOperator(const clang::BinaryOperator *expr) {
    if (expr->isAssignmentOp())
      return emitAssignment(body_, expr).target;
    if (!expr->isPtrMemOp())
      return VisitExpr(expr);
    const LValue object = objectOf(expr->getLHS(), expr->getOpcode() == clang::BO_PtrMemI);
    llvm::Value *member = emitScalar(body_, expr->getRHS());
    return partOf(object,
                  applyDataMemberPointer(body_, object.address, member, expr->getRHS()->getType()),
                  expr->getType());
  }

  LValue VisitAbstractConditionalOperator(const clang::AbstractConditionalOperator *expr) {
    return emitLValueChoice(body_, expr);
  }

  LValue VisitCompoundLiteralExpr(const clang::CompoundLiteralExpr *expr) {
    if (expr->isFileScope())
      return at(addressOfCompoundLiteral(body_.unit, expr), expr);
    emitArrayBounds(body_, expr->getType());
    const LValue object{allocateObject(body_, expr->getType(), "literal"), expr->getType()};
    // In C it is one object however often its block evaluates it, so a callee may have its address.
    const llvm::SaveAndRestore visible(body_.get<Locals>().calleesSeeTarget,
                                       !body_.unit.language.CPlusPlus);
    emitInitializer(body_, expr->getInitializer(), object);
    return object;
  }

  LValue VisitCastExpr(const clang::CastExpr *expr) {
    const clang::QualType type = expr->getType();
    if (llvm::isa<clang::ExplicitCastExpr>(expr))
      emitArrayBounds(body_, type);
    LValue object = emitLValue(body_, expr->getSubExpr());
    switch (expr->getCastKind()) {
    case clang::CK_NoOp:
    case clang::CK_AtomicToNonAtomic:
    case clang::CK_UserDefinedConversion:
    case clang::CK_ConstructorConversion:
      object.type = type;
      return object;
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
      return partOf(object, emitBaseAddress(body_, object.address, expr, Nullness::NeverNull),
                    type);
    case clang::CK_BaseToDerived:
      return partOf(object, emitDerivedAddress(body_, object.address, expr, Nullness::NeverNull),
                    type);
    case clang::CK_Dynamic:
      return at(emitDynamicCast(body_, object.address, llvm::cast<clang::CXXDynamicCastExpr>(expr)),
                expr);
    case clang::CK_ObjCObjectLValueCast:
    case clang::CK_LValueBitCast: {
      llvm::Value *bare = stripPointer(body_, object.address.pointer, object.type);
      LValue result = at(launderPointer(body_, bare, expr->getType()), expr);
      result.address.alignment = object.address.alignment;
      result.path.mayAliasAnything |= object.path.mayAliasAnything;
      return result;
    }
    case clang::CK_AddressSpaceConversion:
      return at(body_.builder.CreatePointerBitCastOrAddrSpaceCast(
                    object.address.pointer, valueType(body_.unit, body_.ast.getPointerType(type))),
                expr);
    default:
      refuseExpression(body_, expr);
      return at(object.address.pointer, expr);
    }
  }

private:
  LValue at(llvm::Value *pointer, const clang::Expr *expr) {
    return lvalueAt(body_, pointer, expr->getType());
  }

  LValue objectOf(const clang::Expr *expr, bool isPointer) {
    return isPointer ? emitDereference(body_, expr) : emitLValue(body_, expr);
  }

  LValue vectorElement(LValue vector, llvm::Value *index, const clang::ArraySubscriptExpr *expr) {
    if (vector.kind == LValue::Kind::Swizzle)
      index = body_.builder.CreateExtractElement(vector.selector, index);
    else
      vector.vectorType = vector.type;
    vector.kind = LValue::Kind::VectorElement;
    vector.selector = index;
    vector.type = expr->getType();
    return vector;
  }

  Body &body_;
};

} // namespace

LValue emitLValue(Body &body, const clang::Expr *expr) {
  const clang::QualType type = expr->getType();
  // In C, a function designator is formally no lvalue.
  if (expr->isGLValue() || type->isFunctionType())
    return LValueEvaluator(body).Visit(expr);
  if (type->isVoidType()) {
    // Nor is a variable or an element of type void, though its address can be taken.
    if (llvm::isa<clang::DeclRefExpr, clang::ArraySubscriptExpr>(expr->IgnoreParens()))
      return LValueEvaluator(body).Visit(expr->IgnoreParens());
    emitDiscarded(body, expr);
    return lvalueAt(body, llvm::PoisonValue::get(body.module.pointerType()), type);
  }
  if (!isAggregate(type)) {
    const LValue temporary{allocateTemporary(body, type), type};
    storeInitial(body, emitScalar(body, expr), temporary);
    return temporary;
  }
  const clang::Expr *bare = expr->IgnoreParens();
  if (llvm::isa<clang::MemberExpr, clang::OpaqueValueExpr>(bare))
    return LValueEvaluator(body).Visit(bare);
  return {emitTemporary(body, expr), type};
}

LValue emitPointee(Body &body, const clang::Expr *pointer) {
  const clang::QualType type = pointer->getType()->getPointeeType();
  pointer = pointer->IgnoreParens();
  if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(pointer)) {
    switch (cast->getCastKind()) {
    case clang::CK_ArrayToPointerDecay: {
      const LValue array = emitLValue(body, cast->getSubExpr());
      LValue first = lvalueAt(body, array.address.pointer, type);
      first.address.alignment = array.address.alignment;
      first.path.mayAliasAnything |= array.path.mayAliasAnything;
      return first;
    }
    case clang::CK_NoOp:
      if (llvm::isa<clang::ImplicitCastExpr>(cast) && !type->isVoidType()) {
        const LValue same = emitPointee(body, cast->getSubExpr());
        return partOf(same, same.address, type);
      }
      break;
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
      return {emitPointerToClassCast(body, cast), type};
    default:
      break;
    }
  }
  const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(pointer);
  if (unary && unary->getOpcode() == clang::UO_AddrOf && !type->isVoidType())
    return emitLValue(body, unary->getSubExpr());
  return lvalueAt(body, emitScalar(body, pointer), type);
}

} // namespace tenon::lower

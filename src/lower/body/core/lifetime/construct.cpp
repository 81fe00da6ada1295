// Expressions that run a constructor.
#include "lower/body/core/lifetime/construct.h"

#include "emit/core/patterns/idioms.h"
#include "emit/cxx/construction.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/call/call_site.h"
#include "lower/body/core/lifetime/constructors.h"
#include "lower/body/recursion.h"
#include "lower/constant/constant.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/variants.h"
#include "lower/types/types.h"

namespace tenon::lower {

namespace {

using clang::CXXConstructionKind;

/// A constructor call, all but its declared arguments.
struct Construction {
  const clang::CXXConstructorDecl *constructor;
  Address object;
  emit::StructorCall plan;

  clang::GlobalDecl callee(Unit &unit) const {
    return structorFor(unit, constructor, plan.variant);
  }

  void finish(CallSite &site) const {
    site.setThis(object.pointer);
    site.setHidden(plan.hidden);
    site.finish();
  }
};

Construction planConstruction(Body &body, const clang::CXXConstructorDecl *constructor,
                              CXXConstructionKind kind, Address object) {
  constexpr auto constructs = abi::Structor::Kind::Constructor;
  const abi::Record &record = importRecord(body.unit, constructor->getParent());
  if (record.layout.isDynamic())
    object.pointer = launderPointer(body, object.pointer,
                                    body.ast.getCanonicalTagType(constructor->getParent()));
  if (kind == CXXConstructionKind::Complete)
    return {constructor, object, emit::planCallForCompleteObject(body, record, constructs)};
  // An aggregate's bases are built outside any constructor. They have no virtual bases.
  if (kind != CXXConstructionKind::Delegating && record.layout.virtualBases.empty())
    return {constructor,
            object,
            {variantOf(structorFor(body.unit, constructor, abi::Variant::Base)), {}}};
  const emit::StructorFrame &frame = body.current<ConstructorFrame>().frame;
  if (kind == CXXConstructionKind::Delegating)
    return {constructor, object, {frame.variant, frame.hidden}};
  const bool isVirtual = kind == CXXConstructionKind::VirtualBase;
  const uint64_t offset =
      isVirtual ? frame.record->offsetOfVirtualBase(record) : frame.record->offsetOfBase(record);
  return {constructor, object,
          emit::planCallForBase(body, frame, {&record, offset, isVirtual}, constructs)};
}

void zeroNonVirtualPart(Body &body, Address object, const clang::CXXRecordDecl *decl) {
  Unit &unit = body.unit;
  Address image;
  if (clang::QualType type = body.ast.getCanonicalTagType(decl); !isZeroInitializable(unit, type)) {
    llvm::Constant *value = zeroImage(unit, type);
    image.pointer = new llvm::GlobalVariable(body.module.ir, value->getType(), /*isConstant=*/true,
                                             llvm::GlobalValue::PrivateLinkage, value, "zero");
  }
  emit::zeroBase(body, object, importRecord(unit, decl), image);
}

void zeroBeforeConstruction(Body &body, const clang::CXXConstructExpr *expr, Slot slot) {
  const clang::CXXRecordDecl *record = expr->getConstructor()->getParent();
  const auto zeroAll = [&] { zeroObject(body, slot, body.ast.getCanonicalTagType(record)); };
  const CXXConstructionKind kind = expr->getConstructionKind();
  if (kind == CXXConstructionKind::Complete)
    return zeroAll();
  zeroNonVirtualPart(body, slot.address, record);
  if (kind != CXXConstructionKind::Delegating || record->getNumVBases() == 0)
    return;
  // The virtual bases belong to a delegating constructor only if its object is complete.
  const emit::StructorFrame &frame = body.current<ConstructorFrame>().frame;
  if (emit::mayOwnVirtualBases(body.module, frame))
    emit::emitIfSet(body, emit::isMostDerived(frame), zeroAll);
}

/// Arguments that cannot be passed on: variadic ones, those that are built in place, and those
/// that their callee destroys, which two bases might both be given.
bool mustExpandInLine(Body &body, const clang::CXXConstructorDecl *constructor) {
  return constructor->isInheritingConstructor() &&
         (constructor->isVariadic() ||
          (body.module.model.target().isX86() &&
           callLayoutOf(body.unit, {constructor, clang::Ctor_Complete}).plan.buildsInPlace) ||
          llvm::any_of(constructor->parameters(), [&](const clang::ParmVarDecl *parameter) {
            return parameter->isDestroyedInCallee() && parameter->needsDestruction(body.ast);
          }));
}

/// Does the work of an inheriting constructor here. `inheritedCall` is finished when the base that
/// declares the constructor has its turn.
void expandInheritingConstructor(Body &body, const Construction &construction,
                                 CallSite &inheritedCall) {
  const emit::StructorFrame frame{&importRecord(body.unit, construction.constructor->getParent()),
                                  construction.object, construction.plan.variant,
                                  construction.plan.hidden};
  const emit::BlockScope scope(body);
  emitConstructorInitializers(body, construction.constructor, {{}, frame, &inheritedCall});
}

void callConstructor(Body &body, const clang::CXXConstructExpr *expr, Address object) {
  const clang::CXXConstructorDecl *constructor = expr->getConstructor();
  Construction construction =
      planConstruction(body, constructor, expr->getConstructionKind(), object);
  llvm::ArrayRef<const clang::Expr *> arguments(expr->getArgs(), expr->getNumArgs());
  auto order =
      expr->isListInitialization() ? CallSite::Order::LeftToRight : CallSite::Order::Default;

  if (mustExpandInLine(body, constructor)) {
    const clang::CXXConstructorDecl *inherited =
        constructor->getInheritedConstructor().getConstructor();
    CallSite site(body, structorFor(body.unit, inherited, abi::Variant::Base), expr->getLocation());
    site.evaluateArguments(arguments, order);
    return expandInheritingConstructor(body, construction, site);
  }

  clang::GlobalDecl variant = construction.callee(body.unit);
  CallSite site(body, variant, expr->getLocation());
  if (methodSignature(body.unit, variant).hasDeclaredParameters)
    site.evaluateArguments(arguments, order);
  else
    for (const clang::Expr *argument : arguments)
      emitDiscarded(body, argument);
  construction.finish(site);
}

/// The prvalue that an elidable copy would have been made from.
const clang::Expr *elidedSource(const clang::CXXConstructExpr *expr) {
  const clang::Expr *source = expr->getArg(0)->IgnoreParens();
  while (source->isGLValue()) {
    if (const auto *temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(source))
      source = temporary->getSubExpr()->IgnoreParens();
    else if (const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(source);
             cast && cast->getCastKind() == clang::CK_NoOp)
      source = cast->getSubExpr()->IgnoreParens();
    else
      return nullptr;
  }
  return source;
}

bool doesNothing(const clang::CXXConstructorDecl *constructor) {
  return constructor->isTrivial() && constructor->isDefaultConstructor();
}

/// A union's defaulted copy has no members to go by.
bool copiesWholeObject(const clang::CXXConstructorDecl *constructor) {
  return constructor->isCopyOrMoveConstructor() &&
         (constructor->isTrivial() ||
          (constructor->isDefaulted() && constructor->getParent()->isUnion()));
}

void constructOne(Body &body, const clang::CXXConstructExpr *expr, Slot slot) {
  const clang::CXXConstructorDecl *constructor = expr->getConstructor();
  if (expr->isElidable() && body.unit.language.ElideConstructors)
    if (const clang::Expr *source = elidedSource(expr))
      return emitInto(body, source, slot);

  if (expr->requiresZeroInitialization())
    zeroBeforeConstruction(body, expr, slot);
  if (doesNothing(constructor))
    return;
  if (!copiesWholeObject(constructor)) {
    callConstructor(body, expr, slot.address);
    if (expr->getConstructionKind() == CXXConstructionKind::Complete && body.isReachable())
      noteDynamicType(body, slot.address, constructor);
    return;
  }

  LValue source = emitLValue(body, expr->getArg(0));
  if (!constructor->getParent()->isEmpty())
    // The tail padding of the source may lie beyond the end of a packed class that holds it.
    copyObject(body, perhapsOverlapping(slot), source.address,
               body.ast.getCanonicalTagType(constructor->getParent()), source.isVolatile());
}

} // namespace

void emitConstruct(Body &body, const clang::CXXConstructExpr *expr, Slot slot) {
  if (!expr->getType()->isArrayType())
    return constructOne(body, expr, slot);
  if (!doesNothing(expr->getConstructor()))
    emitConstructElements(body, expr, slot.address,
                          llvm::ConstantInt::get(body.module.sizeType(), 0),
                          emitElementCount(body, expr->getType()));
  else if (expr->requiresZeroInitialization())
    zeroObject(body, slot, expr->getType());
}

void emitConstructElements(Body &body, const clang::CXXConstructExpr *expr, Address first,
                           llvm::Value *from, llvm::Value *count) {
  if (doesNothing(expr->getConstructor()) && !expr->requiresZeroInitialization())
    return;
  emitElementLoop(body, first, body.ast.getBaseElementType(expr->getType()), from, count,
                  [&](Address element, llvm::Value *) { constructOne(body, expr, {element}); });
}

void emitInheritedConstruct(Body &body, const clang::CXXInheritedCtorInitExpr *expr, Slot slot) {
  const clang::CXXConstructorDecl *constructor = expr->getConstructor();
  Construction construction =
      planConstruction(body, constructor, expr->getConstructionKind(), slot.address);
  if (CallSite *inheritedCall = body.current<ConstructorFrame>().inheritedCall) {
    if (constructor->isInheritingConstructor())
      return expandInheritingConstructor(body, construction, *inheritedCall);
    return construction.finish(*inheritedCall);
  }

  clang::GlobalDecl variant = construction.callee(body.unit);
  CallSite site(body, variant, expr->getLocation());
  if (methodSignature(body.unit, variant).hasDeclaredParameters)
    site.forwardParameters();
  construction.finish(site);
}

void emitCallWithDefaults(Body &body, const clang::CXXConstructorDecl *constructor,
                          llvm::Value *object, llvm::Value *source) {
  emit::BlockScope temporaries(body);
  CallSite site(body, clang::GlobalDecl(constructor, clang::Ctor_Complete));
  site.setCompleteObject(object);
  if (source)
    site.addOperand(source);
  llvm::SmallVector<const clang::Expr *> defaults;
  for (const clang::ParmVarDecl *parameter : constructor->parameters().drop_front(source ? 1 : 0))
    defaults.push_back(parameter->getDefaultArg());
  site.evaluateArguments(defaults);
  site.finish();
}

} // namespace tenon::lower

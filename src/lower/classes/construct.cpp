// Expressions that run a constructor.
#include "abi/layout/microsoft_tables.h"
#include "abi/model/model.h"
#include "emit/core/call_layout.h"
#include "emit/core/structors.h"
#include "lower/call/call.h"
#include "lower/call/call_site.h"
#include "lower/classes/classes.h"
#include "lower/classes/methods.h"
#include "lower/classes/structor_frame.h"
#include "lower/classes/variants.h"
#include "lower/constant/constant.h"
#include "lower/decl/locals.h"
#include "lower/expr/expr.h"
#include "lower/import/records.h"
#include "lower/lifetime/lifetime.h"

namespace tenon::lower {

namespace {

using clang::CXXConstructionKind;

/// A constructor call, all but its declared arguments.
struct Construction {
  const clang::CXXConstructorDecl *constructor;
  Address object;
  bool isCompleteVariant = true;
  llvm::Value *hidden = nullptr;

  clang::GlobalDecl variant(Unit &unit) const {
    return constructorVariant(unit, constructor, isCompleteVariant);
  }

  void finish(CallSite &site) const {
    site.setThis(object.pointer);
    if (hidden)
      site.setHidden(hidden);
    site.finish();
  }
};

Construction planConstruction(Body &body, const clang::CXXConstructorDecl *constructor,
                              CXXConstructionKind kind, Address object) {
  const clang::CXXRecordDecl *record = constructor->getParent();
  bool isMicrosoft = body.unit.isMicrosoft();
  if (kind == CXXConstructionKind::Complete) {
    bool hasFlag = isMicrosoft && record->getNumVBases() != 0;
    return {constructor, object, true, hasFlag ? body.builder.getInt32(1) : nullptr};
  }
  if (kind == CXXConstructionKind::Delegating) {
    const StructorFrame &frame = body.get<StructorFrame>();
    return {constructor, object, frame.isCompleteVariant, frame.hidden};
  }
  return {constructor, object, isMicrosoft,
          hiddenArgumentFor(body, {record, kind == CXXConstructionKind::VirtualBase})};
}

/// Zeroes the bytes from `begin` to `end` of `object`, or copies them from `image` if it is given.
void zeroRange(Body &body, Address object, Address image, uint64_t begin, uint64_t end) {
  if (begin >= end)
    return;
  Address target = object.offsetBy(body.builder, static_cast<int64_t>(begin));
  if (!image) {
    body.builder.CreateMemSet(target.pointer, body.builder.getInt8(0), end - begin,
                              target.alignment);
    return;
  }
  Address source = image.offsetBy(body.builder, static_cast<int64_t>(begin));
  body.builder.CreateMemCpy(target.pointer, target.alignment, source.pointer, source.alignment,
                            end - begin);
}

/// Leaves out the virtual bases, and Microsoft's vbptrs: the most derived class has set those.
void zeroNonVirtualPart(Body &body, Address object, const clang::CXXRecordDecl *decl) {
  Unit &unit = body.unit;
  const abi::Record &record = importRecord(unit, decl);
  if (record.layout.isEmpty)
    return;

  Address image;
  if (clang::QualType type = body.ast.getCanonicalTagType(decl); !isZeroInitializable(unit, type)) {
    llvm::Constant *value = zeroImage(unit, type);
    image.pointer = new llvm::GlobalVariable(body.module.ir, value->getType(), true,
                                             llvm::GlobalValue::PrivateLinkage, value, "zero");
  }

  llvm::SmallVector<uint64_t, 2> vbptrs;
  if (unit.isMicrosoft())
    for (const abi::Vbtable &table : abi::vbtablesOf(body.module.model, record))
      if (!table.pointer.virtualBase)
        vbptrs.push_back(table.pointer.offset);
  llvm::sort(vbptrs);
  uint64_t begin = 0;
  for (uint64_t vbptr : vbptrs) {
    zeroRange(body, object, image, begin, vbptr);
    begin = vbptr + body.module.model.target().pointerSize;
  }
  zeroRange(body, object, image, begin, record.layout.nonVirtualSize);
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
  const StructorFrame &frame = body.get<StructorFrame>();
  if (frame.isCompleteVariant)
    emit::emitIfSet(body, body.unit.isMicrosoft() ? frame.hidden : nullptr, zeroAll);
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
  const auto *definition =
      llvm::cast<clang::CXXConstructorDecl>(construction.constructor->getDefinition());
  StructorFrame outer =
      std::exchange(body.get<StructorFrame>(),
                    {definition->getParent(), construction.object, construction.isCompleteVariant,
                     construction.hidden, &inheritedCall});
  {
    emit::BlockScope scope(body);
    emitConstructorInitializers(body, definition);
  }
  body.get<StructorFrame>() = outer;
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
    CallSite site(body, constructorVariant(body.unit, inherited, false), expr->getLocation());
    site.evaluateArguments(arguments, order);
    return expandInheritingConstructor(body, construction, site);
  }

  clang::GlobalDecl variant = construction.variant(body.unit);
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
  if (!copiesWholeObject(constructor))
    return callConstructor(body, expr, slot.address);

  LValue source = emitLValue(body, expr->getArg(0));
  if (!constructor->getParent()->isEmpty())
    // The tail padding of the source may lie beyond the end of a packed class that holds it.
    copyObject(body, {slot.address, slot.isVolatile, /*mayOverlap=*/true}, source.address,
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
  if (CallSite *inheritedCall = body.get<StructorFrame>().inheritedCall) {
    if (constructor->isInheritingConstructor())
      return expandInheritingConstructor(body, construction, *inheritedCall);
    return construction.finish(*inheritedCall);
  }

  clang::GlobalDecl variant = construction.variant(body.unit);
  CallSite site(body, variant, expr->getLocation());
  if (methodSignature(body.unit, variant).hasDeclaredParameters)
    site.forwardParameters();
  construction.finish(site);
}

} // namespace tenon::lower

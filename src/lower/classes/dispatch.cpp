// Calls of methods and destructors, direct and virtual.
#include "lower/classes/dispatch.h"

#include "abi/layout/microsoft_tables.h"
#include "emit/core/structors.h"
#include "emit/core/virtual_calls.h"
#include "lower/call/call.h"
#include "lower/call/call_site.h"
#include "lower/classes/class_abi.h"
#include "lower/classes/classes.h"
#include "lower/classes/generated.h"
#include "lower/classes/methods.h"
#include "lower/classes/variants.h"
#include "lower/import/records.h"
#include "lower/lifetime/lifetime.h"

#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

namespace {

/// How far from the start of its own class a method expects `this` to point.
int64_t thisOffsetOf(Unit &unit, clang::GlobalDecl decl) {
  const auto *method = llvm::cast<clang::CXXMethodDecl>(decl.getDecl());
  if (!unit.isMicrosoft() || !method->isVirtual() || methodSignature(unit, decl).thisIsOwnClass)
    return 0;
  return static_cast<int64_t>(
      abi::prologueAdjustmentOf(unit.module.model, importMethod(unit, method)));
}

bool needsDispatch(const clang::CXXDestructorDecl *destructor) {
  return destructor && destructor->isVirtual() && !destructor->hasAttr<clang::FinalAttr>() &&
         !destructor->getParent()->isEffectivelyFinal();
}

/// Microsoft's slot always has the deleting variant, which returns the complete object.
llvm::Value *callVirtualDestructor(Body &body, const clang::CXXDestructorDecl *destructor,
                                   Address object, unsigned flags) {
  Unit &unit = body.unit;
  bool isDeleting = unit.isMicrosoft() || (flags & emit::FreesStorage) != 0;
  const emit::BoundMethod bound =
      emit::findVirtualMethod(body, object, importMethod(unit, destructor), isDeleting);
  CallSite site(body, clang::GlobalDecl(destructor,
                                        isDeleting ? clang::Dtor_Deleting : clang::Dtor_Complete));
  site.setThis(bound.thisPointer);
  if (unit.isMicrosoft())
    site.setHidden(body.builder.getInt32(flags));
  return site.finishThrough(bound.callee).scalar;
}

const clang::CXXDestructorDecl *destructorOfDeleted(const clang::CXXDeleteExpr *expr) {
  const clang::CXXRecordDecl *record = expr->getDestroyedType()->getAsCXXRecordDecl();
  return record && record->hasDefinition() ? record->getDestructor() : nullptr;
}

/// `::delete` where the deleting destructor would call the class's own operator.
void destroyThenFree(Body &body, const clang::CXXDeleteExpr *expr, Address object) {
  const clang::CXXDestructorDecl *destructor = destructorOfDeleted(expr);
  llvm::Value *storage = runtimeTypesOf(body.unit).completeObject(
      body, object.pointer, importRecord(body.unit, destructor->getParent()));
  emit::BlockScope scope(body);
  body.scopes().push({.operands = {storage},
                      .action = [&body, expr](llvm::ArrayRef<llvm::Value *> operands, bool) {
                        emitDeallocation(body, expr->getOperatorDelete(), operands[0],
                                         expr->getDestroyedType());
                      }});
  callVirtualDestructor(body, destructor, object, 0);
}

/// Each copy of a repeated base has its own address, and may have its own overriders.
bool isRepeatedBase(Unit &unit, const clang::CXXRecordDecl *derived,
                    const clang::CXXRecordDecl *base) {
  clang::CXXBasePaths paths(/*FindAmbiguities=*/true, /*RecordPaths=*/false,
                            /*DetectVirtual=*/false);
  return derived->isDerivedFrom(base, paths) &&
         paths.isAmbiguous(unit.ast.getCanonicalTagType(base));
}

} // namespace

void bindThis(Body &body, llvm::Value *incomingThis) {
  body.thisPointer = emit::displace(body, incomingThis, -thisOffsetOf(body.unit, body.decl));
  if (methodSignature(body.unit, body.decl).result != MethodSignature::Result::Declared)
    setResult(body, body.thisPointer);
}

emit::BoundMethod resolveMethod(Body &body, const clang::CXXMethodDecl *method, Address object,
                                bool isVirtualCall) {
  if (!isVirtualCall)
    return {addressOfMethod(body.unit, method),
            emit::displace(body, object.pointer, thisOffsetOf(body.unit, method))};
  return emit::findVirtualMethod(body, object, importMethod(body.unit, method));
}

const clang::CXXMethodDecl *devirtualize(Unit &unit, const clang::CXXMethodDecl *method,
                                         const clang::Expr *object) {
  // This only says that the class is known: for a temporary, it returns the method it was given.
  if (!method->getDevirtualizedMethod(object, false))
    return nullptr;
  if (method->hasAttr<clang::FinalAttr>())
    return method;
  const clang::CXXRecordDecl *dynamicClass = object->getBestDynamicClassType();
  if (!dynamicClass || isRepeatedBase(unit, dynamicClass, method->getParent()))
    return nullptr;
  const clang::CXXMethodDecl *overrider = method->getCorrespondingMethodInClass(dynamicClass);
  if (!overrider || !unit.ast.hasSameType(overrider->getReturnType(), method->getReturnType()))
    return nullptr;
  const abi::Record *wanted = &importRecord(unit, method->getParent());
  const abi::Record *record = &importRecord(unit, overrider->getParent());
  while (record && record != wanted)
    record = record->layout.primaryBaseIsVirtual ? nullptr : record->layout.primaryBase;
  return record ? overrider : nullptr;
}

void callDestructor(Body &body, clang::GlobalDecl variant, Address object, llvm::Value *vtt) {
  CallSite site(body, variant);
  site.setThis(emit::displace(body, object.pointer, thisOffsetOf(body.unit, variant)));
  if (vtt)
    site.setHidden(vtt);
  site.finishThrough(addressOfMethod(body.unit, variant));
}

void emitDestructorCall(Body &body, const clang::CXXRecordDecl *record, Address object) {
  if (!record->hasTrivialDestructor())
    callDestructor(body, completeDestructor(body.unit, record), object);
}

void emitExplicitDestructorCall(Body &body, const clang::CXXDestructorDecl *destructor,
                                Address object, bool isQualified) {
  if (!isQualified && needsDispatch(destructor))
    callVirtualDestructor(body, destructor, object, 0);
  else if (!destructor->isTrivial())
    callDestructor(body, destructorVariant(body.unit, destructor, true), object);
}

bool deletesVirtually(Unit &unit, const clang::CXXDeleteExpr *expr) {
  return needsDispatch(destructorOfDeleted(expr)) &&
         (!expr->isArrayForm() || unit.ast.getTargetInfo().emitVectorDeletingDtors(unit.language));
}

void emitVirtualDelete(Body &body, const clang::CXXDeleteExpr *expr, Address object) {
  if (expr->isGlobalDelete() &&
      !body.ast.getTargetInfo().callGlobalDeleteInDeletingDtor(body.unit.language))
    return destroyThenFree(body, expr, object);
  unsigned flags = emit::FreesStorage | (expr->isArrayForm() ? emit::IsArray : 0) |
                   (expr->isGlobalDelete() ? emit::UsesGlobalDelete : 0);
  callVirtualDestructor(body, destructorOfDeleted(expr), object, flags);
}

} // namespace tenon::lower

// All that stands between the prologue and the epilogue of a constructor or a destructor.
#include "lower/body/dispatch/structors.h"

#include "emit/cxx/destruction.h"
#include "emit/cxx/front_end.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/core/call/call_site.h"
#include "lower/body/core/function/function.h"
#include "lower/body/core/lifetime/constructors.h"
#include "lower/body/core/lifetime/destructors.h"
#include "lower/body/core/stmt/compound.h"
#include "lower/body/features/exception/exception.h"
#include "lower/body/frame/frame.h"
#include "lower/body/recursion.h"
#include "lower/symbols/variants.h"
#include "lower/types/types.h"

#include "clang/AST/StmtCXX.h"

namespace tenon::lower {
namespace {

/// A naked function has no `this`, so nothing can be added to its statements.
void emitNakedStructor(Body &body, const clang::CXXMethodDecl *structor,
                       const abi::Record &record) {
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(structor);
  const auto isDestroyed = [](const abi::Field &field) {
    return emit::needsDestruction(*field.type);
  };
  const auto hasDestructor = [](const abi::Base &base) {
    return !base.record->facts.hasTrivialDestructor;
  };
  const bool hasParts = constructor ? constructor->getNumCtorInitializers() != 0
                                    : llvm::any_of(record.fields, isDestroyed) ||
                                          llvm::any_of(record.bases, hasDestructor);
  if (hasParts || structor->getParent()->isDynamicClass())
    body.unit.error(
        structor->getLocation(),
        "a naked constructor or destructor cannot have members, bases or tables to see to");
  else
    emitBodyStatements(body, structor->getBody());
}

} // namespace

void emitStructorBody(Body &body) {
  const auto *structor = llvm::cast<clang::CXXMethodDecl>(body.functionDecl());
  const abi::Record &record = importRecord(body.unit, structor->getParent());
  if (structor->hasAttr<clang::NakedAttr>())
    return emitNakedStructor(body, structor, record);
  const bool isDestructor = llvm::isa<clang::CXXDestructorDecl>(structor);
  if (isDestructor && record.layout.isDynamic())
    body.thisPointer =
        launderPointer(body, body.thisPointer, body.ast.getCanonicalTagType(structor->getParent()));
  const emit::StructorFrame frame{
      .record = &record,
      .object = {body.thisPointer, llvm::Align(record.layout.nonVirtualAlignment)},
      .variant = variantOf(body.decl),
      .hidden = body.current<Frame>().hidden};
  if (frame.variant >= abi::Variant::Deleting)
    return emitDeletingDestructorBody(body, frame);

  const auto emitAround = [&](const clang::Stmt *statements) {
    const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(structor);
    if (!constructor)
      return emitDestructorBody(body, frame, statements);
    const emit::BlockScope scope(body);
    emitConstructorInitializers(body, constructor, {{}, frame});
    if (statements)
      emitBodyStatements(body, statements);
  };
  const clang::Stmt *statements =
      isMadeOnDemand(body.unit, body.decl) ? nullptr : structor->getBody();
  if (const auto *tryBlock = llvm::dyn_cast_or_null<clang::CXXTryStmt>(statements))
    emitTryAround(body, tryBlock, [&] { emitAround(tryBlock->getTryBlock()); });
  else
    emitAround(statements);
  if (!isDestructor)
    forgetDynamicTypes(body);
}

void emitDestructorCall(Body &body, const emit::DestructorCall &call) {
  const clang::CXXDestructorDecl *destructor = destructorOf(call.record);
  CallSite site(body, call.through ? withVariant(destructor, call.plan.variant)
                                   : structorFor(body.unit, destructor, call.plan.variant));
  site.setThis(call.thisPointer);
  site.setHidden(call.plan.hidden);
  if (call.through)
    site.finishThrough(call.through);
  else
    site.finish();
}

void emitDestructorOnDemand(Unit &unit, llvm::Function &function, clang::GlobalDecl variant) {
  emitFunctionWith(unit, function, variant, emitStructorBody);
}

} // namespace tenon::lower

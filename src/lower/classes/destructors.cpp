// The bodies of destructors.
#include "emit/core/array_allocation.h"
#include "emit/core/structors.h"
#include "lower/classes/classes.h"
#include "lower/classes/dispatch.h"
#include "lower/classes/structor_frame.h"
#include "lower/expr/expr.h"
#include "lower/function/function.h"
#include "lower/lifetime/allocator_call.h"
#include "lower/lifetime/lifetime.h"

#include "clang/AST/StmtCXX.h"

namespace tenon::lower {

namespace {

void pushBaseCleanups(Body &body, clang::CXXRecordDecl::base_class_const_range bases,
                      bool areVirtual) {
  for (const clang::CXXBaseSpecifier &base : bases) {
    const clang::CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
    if ((areVirtual || !base.isVirtual()) && !record->hasTrivialDestructor())
      body.scopes().push(baseCleanup(body, {record, areVirtual}, emit::RunsOn::ExitAndUnwind));
  }
}

/// Variant members are left to the destructor's own statements.
bool isDestroyedImplicitly(const clang::FieldDecl *field) {
  const clang::RecordDecl *record = field->getType()->getAsRecordDecl();
  return !field->getParent()->isUnion() && field->getType().isDestructedType() &&
         !field->getType()->isIncompleteArrayType() &&
         !(record && record->isUnion() && record->isAnonymousStructOrUnion());
}

void pushMemberCleanups(Body &body, const StructorFrame &frame) {
  LValue object = {frame.object, body.ast.getCanonicalTagType(frame.record)};
  for (const clang::FieldDecl *field : frame.record->fields())
    if (isDestroyedImplicitly(field))
      body.scopes().push(
          destroyCleanup(body, memberStorageOf(body, object, field).address, field->getType()));
}

/// Whether code that could tell the object's dynamic type runs before the bases' destructors.
bool mayObserveDynamicType(const clang::CXXDestructorDecl *destructor) {
  const clang::CXXRecordDecl *record = destructor->getParent();
  return !record->isEffectivelyFinal() &&
         (!destructor->hasTrivialBody() || llvm::any_of(record->fields(), isDestroyedImplicitly));
}

llvm::Value *hasFlag(Body &body, emit::DeletingFlag flag) {
  return body.builder.CreateAnd(body.get<StructorFrame>().hidden, flag);
}

/// Frees with the class's operator, or with the global one if the flags ask for that. `global` is
/// null where the two are the same.
void freeAsFlagged(Body &body, const clang::FunctionDecl *own, const clang::FunctionDecl *global,
                   llvm::function_ref<void(const clang::FunctionDecl *)> freeWith) {
  emitIfSet(body, hasFlag(body, emit::FreesStorage), [&] {
    if (!global || global == own)
      return freeWith(own);
    llvm::Value *usesGlobal = hasFlag(body, emit::UsesGlobalDelete);
    emitIfSet(body, usesGlobal, [&] { freeWith(global); });
    emitIfSet(body, body.builder.CreateIsNull(usesGlobal), [&] { freeWith(own); });
  });
}

/// Runs `destroy`, and then `free` even if that throws. A function's own arguments, and values
/// that are computed before `destroy`, are available on every path.
void destroyAndFree(Body &body, llvm::function_ref<void()> destroy,
                    llvm::function_ref<void()> free) {
  emit::BlockScope scope(body);
  body.scopes().push({.operands = {}, .action = [free](auto, bool) { free(); }});
  destroy();
}

class DeletingDestructor {
public:
  explicit DeletingDestructor(Body &body)
      : body_(body), frame_(body.get<StructorFrame>()),
        destructor_(llvm::cast<clang::CXXDestructorDecl>(body.functionDecl())),
        type_(body.ast.getCanonicalTagType(frame_.record)) {}

  void emitItanium() {
    const clang::FunctionDecl *own = destructor_->getOperatorDelete();
    if (isDestroying())
      return freeObject(own);
    destroyAndFree(body_, [&] { destroyObject(); }, [&] { freeObject(own); });
  }

  void emitMicrosoftScalar() {
    const clang::FunctionDecl *own = destructor_->getOperatorDelete();
    const clang::FunctionDecl *global = destructor_->getOperatorGlobalDelete();
    auto destroyThenFree = [&] {
      destroyAndFree(
          body_, [&] { destroyObject(); },
          [&] {
            freeAsFlagged(body_, own, global, [&](auto *function) { freeObject(function); });
          });
    };
    if (!isDestroying())
      return destroyThenFree();

    llvm::IRBuilder<> &builder = body_.builder;
    llvm::Value *request = builder.CreateAnd(
        frame_.hidden, emit::FreesStorage | (global ? emit::UsesGlobalDelete : 0));
    llvm::Value *usesOwn = builder.CreateICmpEQ(request, builder.getInt32(emit::FreesStorage));
    emitIfSet(body_, usesOwn, [&] { freeObject(own); });
    emitIfSet(body_, builder.CreateNot(usesOwn), destroyThenFree);
  }

  void emitMicrosoftVector() {
    llvm::Value *isArray = hasFlag(body_, emit::IsArray);
    emitIfSet(body_, isArray, [&] { deleteArray(); });
    emitIfSet(body_, body_.builder.CreateIsNull(isArray), [&] { emitMicrosoftScalar(); });
  }

private:
  /// Such an operator runs the destructor itself.
  bool isDestroying() const {
    const clang::FunctionDecl *own = destructor_->getOperatorDelete();
    return own && own->isDestroyingOperatorDelete();
  }

  void destroyObject() { emitDestructorCall(body_, frame_.record, frame_.object); }

  /// An operator that is deleted or ambiguous is null. No valid delete-expression gets to it.
  void freeObject(const clang::FunctionDecl *function) {
    if (!function)
      return emitTrap(body_);
    llvm::Value *storage = frame_.object.pointer;
    if (function->isDestroyingOperatorDelete() && destructor_->getOperatorDeleteThisArg())
      storage = emitScalar(body_, destructor_->getOperatorDeleteThisArg());
    emitDeallocation(body_, function, storage, type_);
  }

  void deleteArray() {
    uint64_t cookieSize = cookieSizeOf(body_.unit, type_, false);
    Address storage = frame_.object.offsetBy(body_.builder, -static_cast<int64_t>(cookieSize));
    llvm::Value *count = emit::readArrayCookie(body_, storage, cookieSize);
    auto freeArray = [&](const clang::FunctionDecl *function) {
      if (!function)
        return emitTrap(body_);
      emitDeallocation(body_, function, storage.pointer, type_, count, cookieSize);
    };
    destroyAndFree(
        body_, [&] { emitDestroyElements(body_, frame_.object, type_, count); },
        [&] {
          freeAsFlagged(body_, destructor_->getArrayOperatorDelete(),
                        destructor_->getGlobalArrayOperatorDelete(), freeArray);
        });
  }

  Body &body_;
  const StructorFrame &frame_;
  const clang::CXXDestructorDecl *destructor_;
  clang::QualType type_;
};

} // namespace

void emitDestructorBody(Body &body, const clang::Stmt *statements) {
  const auto *destructor = llvm::cast<clang::CXXDestructorDecl>(body.functionDecl());
  const StructorFrame &frame = body.get<StructorFrame>();
  emit::BlockScope scope(body);

  if (frame.isCompleteVariant) {
    pushBaseCleanups(body, frame.record->vbases(), true);
    // The handlers of a function-try-block also cover the virtual bases, so it cannot be shared.
    if (!statements || !llvm::isa<clang::CXXTryStmt>(destructor->getBody())) {
      llvm::Value *vtt =
          body.unit.isMicrosoft() ? nullptr : hiddenArgumentFor(body, {frame.record, false});
      return callDestructor(body, body.decl.getWithDtorType(clang::Dtor_Base), frame.object, vtt);
    }
  }

  pushBaseCleanups(body, frame.record->bases(), false);
  pushMemberCleanups(body, frame);
  if (mayObserveDynamicType(destructor))
    setDynamicType(body);
  if (statements)
    emitBodyStatements(body, statements);
}

void emitDeletingDestructorBody(Body &body) {
  DeletingDestructor destructor(body);
  if (!body.unit.isMicrosoft())
    destructor.emitItanium();
  else if (body.decl.getDtorType() == clang::Dtor_VectorDeleting)
    destructor.emitMicrosoftVector();
  else
    destructor.emitMicrosoftScalar();
}

} // namespace tenon::lower

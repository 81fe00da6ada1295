// The bodies of constructors: their bases, tables and members.
#include "emit/core/structors.h"
#include "lower/classes/class_abi.h"
#include "lower/classes/structor_frame.h"
#include "lower/debug/debug.h"
#include "lower/decl/locals.h"
#include "lower/expr/expr.h"
#include "lower/function/function.h"
#include "lower/import/records.h"
#include "lower/lifetime/lifetime.h"
#include "lower/syntax_search.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace tenon::lower {

namespace {

using Initializers = llvm::ArrayRef<clang::CXXCtorInitializer *>;

bool mentionsThis(const clang::Stmt *stmt) {
  return containsNode(stmt, llvm::IsaPred<clang::CXXThisExpr>);
}

/// Builds a base, or the class itself in a delegating constructor. `undo` destroys that if the
/// destructor of one of the initialiser's temporaries throws.
void buildSubobject(Body &body, const clang::Expr *init, Address address,
                    llvm::function_ref<void()> undo) {
  const emit::ScopeDepth depth = body.scopes().depth();
  emitInto(body, withoutCleanups(init), {.address = address, .mayOverlap = true});
  body.scopes().leaveExpression(depth, {emit::RunsOn::Unwind, {}, [&](auto, bool) { undo(); }});
}

void runNow(emit::Cleanup cleanup) {
  cleanup.action(cleanup.operands, /*unwinding=*/true);
}

/// `isMostDerived` is Microsoft's flag, under which a virtual base is built.
void initializeBase(Body &body, const clang::CXXCtorInitializer *initializer,
                    llvm::Value *isMostDerived = nullptr) {
  FrameBase base = {initializer->getBaseClass()->getAsCXXRecordDecl(),
                    initializer->isBaseVirtual()};
  emitIfSet(body, isMostDerived, [&] {
    emit::BlockScope temporaries(body);
    // The arguments may convert `this` to a virtual base, which Itanium finds through the vptr.
    if (!body.unit.isMicrosoft() && body.get<StructorFrame>().record->getNumVBases() != 0 &&
        mentionsThis(initializer->getInit()))
      setDynamicType(body);
    buildSubobject(body, initializer->getInit(), addressOfFrameBase(body, base), [&] {
      if (!base.record->hasTrivialDestructor())
        runNow(baseCleanup(body, base, emit::RunsOn::Unwind));
    });
  });
  if (body.unit.language.Exceptions && !base.record->hasTrivialDestructor())
    body.scopes().push(baseCleanup(body, base, emit::RunsOn::Unwind, isMostDerived));
}

void initializeVirtualBases(Body &body, Initializers initializers) {
  const StructorFrame &frame = body.get<StructorFrame>();
  if (frame.record->getNumVBases() == 0 || !frame.isCompleteVariant || frame.record->isAbstract())
    return;
  llvm::Value *isMostDerived = body.unit.isMicrosoft() ? frame.hidden : nullptr;
  emitIfSet(body, isMostDerived, [&] {
    virtualTablesOf(body.unit).prepareCompleteObject(body, frame.object,
                                                     importRecord(body.unit, frame.record));
  });
  for (const clang::CXXCtorInitializer *initializer : initializers)
    initializeBase(body, initializer, isMostDerived);
}

LValue storageOfMember(Body &body, const clang::CXXCtorInitializer *initializer) {
  const StructorFrame &frame = body.get<StructorFrame>();
  LValue storage = {frame.object, body.ast.getCanonicalTagType(frame.record)};
  if (!initializer->isIndirectMemberInitializer())
    return memberStorageOf(body, storage, initializer->getMember());
  for (const clang::NamedDecl *step : initializer->getIndirectMember()->chain())
    storage = memberStorageOf(body, storage, llvm::cast<clang::FieldDecl>(step));
  return storage;
}

void initializeMember(Body &body, const clang::CXXCtorInitializer *initializer) {
  const clang::FieldDecl *field = initializer->getAnyMember();
  setLocation(body, initializer->getSourceLocation());
  LValue storage = storageOfMember(body, initializer);
  {
    emit::BlockScope temporaries(body);
    const emit::ScopeDepth depth = body.scopes().depth();
    emitInitializer(body, withoutCleanups(initializer->getInit()), storage,
                    field->hasAttr<clang::NoUniqueAddressAttr>());
    endInitialization(body, depth, storage.address, field->getType());
  }
  if (body.unit.language.Exceptions && field->getType().isDestructedType())
    body.scopes().push(
        destroyCleanup(body, storage.address, field->getType(), emit::RunsOn::Unwind));
}

/// In a defaulted copy or move constructor: whether the member is simply copied as bytes.
bool copiesBytes(Body &body, const clang::CXXCtorInitializer *initializer) {
  const clang::FieldDecl *field = initializer->getMember();
  if (!field || field->hasAttr<clang::NoUniqueAddressAttr>())
    return false;
  clang::QualType element = body.ast.getBaseElementType(field->getType());
  if (element.isVolatileQualified() || element->isAtomicType() ||
      !(element->isReferenceType() || element.isTriviallyCopyableType(body.ast)))
    return false;
  const clang::Expr *init = initializer->getInit()->IgnoreImplicit();
  while (const auto *loop = llvm::dyn_cast<clang::ArrayInitLoopExpr>(init))
    init = loop->getSubExpr()->IgnoreImplicit();
  if (const auto *construct = llvm::dyn_cast<clang::CXXConstructExpr>(init))
    return construct->getConstructor()->isTrivial();
  return !element->isRecordType();
}

/// The bytes that a member occupies.
std::pair<uint64_t, uint64_t> extentOfMember(Unit &unit, const clang::FieldDecl *member) {
  const abi::Field &field = importField(unit, member);
  if (!field.isBitField())
    return {field.offset(), field.offset() + field.type->size};
  return {field.offset(), llvm::divideCeil(field.bitOffset + field.bitWidth.value_or(0), 8)};
}

/// Copies a run of such members at once.
void copyMembers(Body &body, const clang::CXXConstructorDecl *constructor, Initializers run) {
  uint64_t begin = extentOfMember(body.unit, run.front()->getMember()).first;
  uint64_t end = extentOfMember(body.unit, run.back()->getMember()).second;
  Address object = body.get<StructorFrame>().object;
  Address reference = addressOfLocal(body, constructor->getParamDecl(0));
  Address original = {reference.load(body.builder, body.module.pointerType()), object.alignment};
  Address target = object.offsetBy(body.builder, static_cast<int64_t>(begin));
  Address source = original.offsetBy(body.builder, static_cast<int64_t>(begin));
  body.builder.CreateMemCpy(target.pointer, target.alignment, source.pointer, source.alignment,
                            end - begin);
}

void initializeMembers(Body &body, const clang::CXXConstructorDecl *constructor,
                       Initializers initializers) {
  InitializedObject self(body, body.get<StructorFrame>().object.pointer);
  bool isMemberwise = constructor->isDefaulted() && constructor->isCopyOrMoveConstructor();
  while (!initializers.empty()) {
    Initializers run = initializers.take_while(
        [&](const auto *initializer) { return isMemberwise && copiesBytes(body, initializer); });
    if (run.size() > 1 || (!run.empty() && run.front()->getMember()->getType()->isArrayType()))
      copyMembers(body, constructor, run);
    else
      initializeMember(body, initializers.front());
    initializers = initializers.drop_front(std::max<size_t>(run.size(), 1));
  }
}

/// What destroys the object that a delegating constructor's target has built, first to run last.
llvm::SmallVector<emit::Cleanup, 1> cleanupsOfDelegation(Body &body) {
  const StructorFrame &frame = body.get<StructorFrame>();
  llvm::SmallVector<emit::Cleanup, 1> cleanups;
  if (!body.unit.language.Exceptions || frame.record->hasTrivialDestructor())
    return cleanups;
  // A complete object also has its virtual bases. Microsoft knows that only at run time.
  llvm::Value *isMostDerived = body.unit.isMicrosoft() ? frame.hidden : nullptr;
  if (frame.isCompleteVariant && !frame.record->isAbstract()) {
    for (const clang::CXXBaseSpecifier &base : frame.record->vbases()) {
      const clang::CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
      if (!record->hasTrivialDestructor())
        cleanups.push_back(baseCleanup(body, {record, true}, emit::RunsOn::Unwind, isMostDerived));
    }
  }
  cleanups.push_back(baseCleanup(body, {frame.record, false}, emit::RunsOn::Unwind));
  return cleanups;
}

/// Once the target has returned the object is alive, and a throw must destroy it.
void delegateConstruction(Body &body, const clang::CXXCtorInitializer *initializer) {
  {
    emit::BlockScope temporaries(body);
    buildSubobject(body, initializer->getInit(), body.get<StructorFrame>().object, [&] {
      for (auto cleanups = cleanupsOfDelegation(body); !cleanups.empty();)
        runNow(cleanups.pop_back_val());
    });
  }
  for (emit::Cleanup &cleanup : cleanupsOfDelegation(body))
    body.scopes().push(std::move(cleanup));
}

} // namespace

void emitConstructorInitializers(Body &body, const clang::CXXConstructorDecl *constructor) {
  Initializers rest(constructor->init_begin(), constructor->init_end());
  if (constructor->isDelegatingConstructor())
    return delegateConstruction(body, rest.front());

  Initializers virtualBases = rest.take_while([](const clang::CXXCtorInitializer *initializer) {
    return initializer->isBaseInitializer() && initializer->isBaseVirtual();
  });
  initializeVirtualBases(body, virtualBases);
  rest = rest.drop_front(virtualBases.size());
  for (; !rest.empty() && rest.front()->isBaseInitializer(); rest = rest.drop_front())
    initializeBase(body, rest.front());
  setDynamicType(body);
  initializeMembers(body, constructor, rest);
}

void emitConstructorBody(Body &body, const clang::Stmt *statements) {
  const auto *constructor =
      llvm::cast<clang::CXXConstructorDecl>(body.functionDecl()->getDefinition());
  emit::BlockScope scope(body);
  emitConstructorInitializers(body, constructor);
  if (statements)
    emitBodyStatements(body, statements);
}

} // namespace tenon::lower

// Destroying objects and arrays, and building arrays element by element.
#include "emit/core/array_loops.h"
#include "lower/classes/classes.h"
#include "lower/decl/locals.h"
#include "lower/import/types.h"
#include "lower/lifetime/lifetime.h"

namespace tenon::lower {
namespace {

/// Destroys an object that is no array.
void destroyOne(Body &body, Address object, clang::QualType type) {
  if (type.isDestructedType() == clang::QualType::DK_cxx_destructor) {
    emitDestructorCall(body, type->getAsCXXRecordDecl(), object);
    return;
  }
  const clang::Decl *owner = body.decl.getDecl();
  body.unit.unsupported(owner ? owner->getLocation() : clang::SourceLocation(),
                        "the destruction of '" + type.getAsString() + "'");
}

/// An array of any rank, seen as one run of its innermost elements.
struct FlatArray {
  FlatArray(Body &body, Address first, clang::QualType type) {
    const clang::QualType innermost = body.ast.getBaseElementType(type);
    elements = {first, sizeOf(body.unit, innermost)};
    destructor = {[&body, innermost](Address element) { destroyOne(body, element, innermost); },
                  destructionMayThrow(innermost)};
  }

  emit::Elements elements;
  emit::ElementDestructor destructor;
};

/// The number of innermost elements in `count` objects of `type`.
llvm::Value *flatCount(Body &body, llvm::Value *count, clang::QualType type) {
  if (!type->isArrayType())
    return count;
  return body.builder.CreateNUWMul(count, emitElementCount(body, type));
}

} // namespace

bool destructionMayThrow(clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || record->hasTrivialDestructor())
    return false;
  const clang::CXXDestructorDecl *destructor = record->getDestructor();
  if (!destructor)
    return true;
  const auto *prototype = destructor->getType()->castAs<clang::FunctionProtoType>();
  return clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) ||
         !prototype->isNothrow();
}

void emitDestroyElements(Body &body, Address first, clang::QualType type, llvm::Value *count) {
  const FlatArray array(body, first, type);
  emit::destroyElements(body, array.elements, count, array.destructor);
}

void emitDestroy(Body &body, Address object, clang::QualType type) {
  if (!type.isDestructedType())
    return;
  if (type->isArrayType())
    emitDestroyElements(body, object, type, emitElementCount(body, type));
  else
    destroyOne(body, object, type);
}

emit::Cleanup destroyCleanup(Body &body, Address object, clang::QualType type,
                             emit::RunsOn runsOn) {
  if (type->isArrayType()) {
    const FlatArray array(body, object, type);
    return emit::destroyElementsCleanup(body, array.elements, emitElementCount(body, type),
                                        array.destructor, runsOn);
  }
  return {
      runsOn,
      {object.pointer},
      [&body, alignment = object.alignment, type](llvm::ArrayRef<llvm::Value *> operands, bool) {
        destroyOne(body, {operands[0], alignment}, type);
      }};
}

void endInitialization(Body &body, emit::ScopeDepth depth, Address object, clang::QualType type) {
  emit::Scopes &scopes = body.scopes();
  if (body.unit.language.Exceptions && scopes.hasExitCleanups(depth) && type.isDestructedType())
    scopes.leaveExpression(depth, destroyCleanup(body, object, type, emit::RunsOn::Unwind));
  else
    scopes.leaveExpression(depth);
}

void emitElementLoop(Body &body, Address first, clang::QualType element, llvm::Value *from,
                     llvm::Value *count,
                     llvm::function_ref<void(Address element, llvm::Value *index)> initialize) {
  llvm::Type *sizeType = body.module.sizeType();
  const emit::Elements elements{first, sizeOf(body.unit, element)};
  const bool undoes = body.unit.language.Exceptions && element.isDestructedType();
  from = body.builder.CreateZExtOrTrunc(from, sizeType);
  count = body.builder.CreateZExtOrTrunc(count, sizeType);
  emit::emitCountingLoop(body, from, count, [&](llvm::Value *index) {
    if (undoes) {
      const FlatArray array(body, first, element);
      body.scopes().push(emit::destroyElementsCleanup(body, array.elements,
                                                      flatCount(body, index, element),
                                                      array.destructor, emit::RunsOn::Unwind));
    }
    const Address each = elements.at(body.builder, index);
    const emit::ScopeDepth depth = body.scopes().depth();
    initialize(each, index);
    endInitialization(body, depth, each, element);
  });
}

} // namespace tenon::lower

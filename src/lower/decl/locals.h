// Local variables: where they live, and their declarations.
#pragma once

#include "lower/expr/lvalue.h"

namespace tenon::lower {

/// The storage of each parameter and automatic variable. A reference's storage holds a pointer.
struct Locals {
  llvm::DenseMap<const clang::VarDecl *, Address> addresses;
  /// Asked for a variable that is not in `addresses`, as in a block outlined from its function.
  std::function<Address(const clang::VarDecl *)> findOuter;
  /// The innermost block, whose variables are being declared.
  const clang::CompoundStmt *block = nullptr;
  /// How many calls of `alloca` have been emitted.
  unsigned allocaCalls = 0;
  /// The variable that is being initialised can be reached by the functions that this calls.
  bool calleesSeeTarget = false;
};

Address addressOfLocal(Body &body, const clang::VarDecl *variable);

/// Emits a declaration at block scope: storage, initialiser and cleanups.
void emitLocalDecl(Body &body, const clang::Decl *decl);

/// The three steps of an automatic variable's declaration, for callers that initialise it by
/// other means.
Address allocateLocal(Body &body, const clang::VarDecl *variable);
void initializeLocal(Body &body, const clang::VarDecl *variable);
void pushLocalCleanups(Body &body, const clang::VarDecl *variable);

/// The two halves of a variable's declaration. The second declares the references that a
/// tuple-like structured binding names, and does nothing for other variables.
void emitVariableWithoutBindings(Body &body, const clang::VarDecl *variable);
void emitBindings(Body &body, const clang::VarDecl *variable);

/// Evaluates, once, the bounds of the variable-length arrays that `type` mentions.
void emitArrayBounds(Body &body, clang::QualType type);
/// The same for the types of the function's parameters, once those have their places.
void emitParameterBounds(Body &body);
/// Runs `emitCopy`, and forgets the bounds that it evaluates: its code may be emitted again.
void withOwnArrayBounds(Body &body, llvm::function_ref<void()> emitCopy);
/// The number of elements in the outermost dimension.
llvm::Value *emitArrayBound(Body &body, const clang::VariableArrayType *array);
/// The size of `type` in bytes, at run time if it is variable.
llvm::Value *emitSizeOf(Body &body, clang::QualType type);
/// The number of innermost elements in an array of any rank, or 1 for any other type.
llvm::Value *emitElementCount(Body &body, clang::QualType type);

} // namespace tenon::lower

// The queue of what a unit has still to define.
#pragma once

#include "lower/context/unit.h"

#include "clang/AST/GlobalDecl.h"
#include "llvm/IR/ValueHandle.h"

namespace tenon::lower {

/// A part of Unit: what it has still to define. Declaring a symbol only ever adds to this.
struct DefinitionQueue {
  llvm::DenseSet<clang::GlobalDecl> requested;
  std::deque<clang::GlobalDecl> pending;
  /// The functions with versions whose dispatchers have been declared.
  std::vector<const clang::FunctionDecl *> dispatchers;
  std::vector<clang::GlobalDecl> constructorClosures;
  std::vector<std::pair<llvm::WeakTrackingVH, const clang::Decl *>> annotated;
};

/// Defines `decl` in this unit, even if nothing refers to it.
void requireDefinition(Unit &unit, clang::GlobalDecl decl);

/// Queues the definition of a symbol that has just been declared, if the unit has one.
void noteReference(Unit &unit, clang::GlobalDecl decl);

/// Queues the marks that `annotate` gives to a symbol, if it has any.
void noteAnnotations(Unit &unit, llvm::GlobalValue &symbol, const clang::Decl *decl);

/// The declaration that defines `variable` in this unit, tentatively or not. Null if none does.
const clang::VarDecl *definitionOf(Unit &unit, const clang::VarDecl *variable);

} // namespace tenon::lower

// Debug information. Each function does nothing unless it was asked for.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

/// Opens the body's subprogram, before its prologue. `location` serves a helper with no
/// declaration.
void beginDebugFunction(Body &body, clang::SourceLocation location = {});
/// Called before Body::finish.
void endDebugFunction(Body &body);

/// Attributes the instructions that follow to `location`.
void setLocation(Body &body, clang::SourceLocation location);
/// Open and close a lexical block.
void beginDebugBlock(Body &body, clang::SourceLocation location);
void endDebugBlock(Body &body);

/// An automatic variable, with its structured bindings if it has any.
void describeLocal(Body &body, const clang::VarDecl *variable, Address address);
/// The implicit object parameter, given as it arrived. `body.thisPointer` is already set.
void describeThis(Body &body, llvm::Value *incoming);
void describeLabel(Body &body, const clang::LabelDecl *label);
/// A variable with static or thread storage, static locals included, once it is defined.
void describeGlobal(Unit &unit, const clang::VarDecl *variable, llvm::GlobalVariable &global);
/// A using-directive, using-declaration or namespace alias. `body` is null outside functions.
void describeImport(Unit &unit, Body *body, const clang::Decl *decl);
/// A type or an enumerator that code mentions, though no variable may have it.
void describeUsedType(Unit &unit, clang::QualType type);

void finishDebugInfo(Unit &unit);

} // namespace tenon::lower

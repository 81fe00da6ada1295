// Debug information. Each function does nothing unless it was asked for.
#pragma once

#include "lower/context/body.h"

namespace clang {
class Preprocessor;
}

namespace tenon::lower {

/// Opens the body's subprogram, before its prologue. `location` serves a helper with no
/// declaration.
void beginDebugFunction(Body &body, clang::SourceLocation location = {});
/// Makes the straight code so far part of the prologue, so that a debugger stops after it.
void extendDebugPrologue(Body &body);
/// Called before Body::finish.
void endDebugFunction(Body &body);

/// Attributes the instructions that follow to `location`.
void setLocation(Body &body, clang::SourceLocation location);
/// Sets the location for a statement.
void enterDebugStatement(Body &body, const clang::Stmt *stmt);
/// Called after a statement. Where its paths join, the line of the last would mislead on the
/// others.
void leaveDebugStatement(Body &body, const clang::Stmt *stmt);

/// Sets the location when it is destroyed.
class FinalLocation {
public:
  FinalLocation(Body &body, clang::SourceLocation location) : body_(body), location_(location) {}
  FinalLocation(const FinalLocation &) = delete;
  FinalLocation &operator=(const FinalLocation &) = delete;
  ~FinalLocation() { setLocation(body_, location_); }

private:
  Body &body_;
  clang::SourceLocation location_;
};

/// Runs `emitCode`, and comes back to the current location.
template <typename Code> auto onSameLine(Body &body, Code emitCode) {
  const FinalLocation start(body, body.location);
  return emitCode();
}

/// Chooses the lines for the code that is written elsewhere than it is used: a default argument, a
/// default member initialiser or a structured binding.
class DefaultLocation {
public:
  DefaultLocation(Body &body, const clang::Expr *use);
  DefaultLocation(const DefaultLocation &) = delete;
  DefaultLocation &operator=(const DefaultLocation &) = delete;
  ~DefaultLocation();

private:
  Body &body_;
  clang::SourceLocation outside_;
  bool wasHeld_ = false;
};

/// Open and close a lexical block.
void beginDebugBlock(Body &body, clang::SourceLocation location);
void endDebugBlock(Body &body);
/// Opens the block of a handler, and gives its line to the code that has just taken the exception.
void beginDebugHandler(Body &body, clang::SourceLocation location);

/// Gives the value that the bound of a variable-length array has been given, or null.
using BoundFinder = llvm::Value *(*)(Body & body, const clang::Expr *bound);
/// An automatic variable, with its structured bindings if it has any. At -Og, with or without -g,
/// this also keeps its value alive to the end of the current scope.
void describeLocal(Body &body, const clang::VarDecl *variable, Address address,
                   BoundFinder findBound);
/// The implicit object parameter, given as it arrived. `body.thisPointer` is already set.
void describeThis(Body &body, llvm::Value *incoming);
/// The `this` that `region` has captured. `body.thisPointer` is already set.
void describeCapturedThis(Body &body, const clang::Decl *region);
/// A static or thread-local variable, where its function declares it.
void describeStaticLocal(Body &body, const clang::VarDecl *variable);
void describeLabel(Body &body, const clang::LabelDecl *label);
/// A variable with static or thread storage, static locals included, once it is defined.
void describeGlobal(Unit &unit, const clang::VarDecl *variable, llvm::GlobalVariable &global);
/// A using-directive, using-declaration or namespace alias. `body` is null outside functions.
void describeImport(Unit &unit, Body *body, const clang::Decl *decl);

void describeMacros(Unit &unit, clang::Preprocessor &preprocessor);
void finishDebugInfo(Unit &unit);

} // namespace tenon::lower

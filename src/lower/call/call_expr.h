// The kinds of call expression.
#pragma once

#include "lower/call/call_site.h"

#include "clang/AST/ExprCXX.h"

namespace tenon::lower {

/// A call expression, and what is to become of its result.
struct CallRequest {
  const clang::CallExpr *call;
  Slot result;
  bool isTail = false;
  llvm::Value *staticChain = nullptr;

  /// Evaluates the arguments from `first` on, in the order that the language requires.
  void evaluateArguments(CallSite &site, unsigned first = 0) const;
  Operand finish(CallSite &site, llvm::Value *callee) const;
};

/// `object.method(...)`, `pointer->method(...)` and the forms with a pointer to a member.
Operand emitMemberCall(Body &body, const CallRequest &request);
/// An operator that is a method with an implicit object parameter.
Operand emitOperatorMethodCall(Body &body, const CallRequest &request,
                               const clang::CXXMethodDecl *method);

/// What to call for a builtin that is not expanded in place.
llvm::Constant *libraryFunctionFor(Body &body, const clang::FunctionDecl *builtin,
                                   clang::SourceLocation location);

} // namespace tenon::lower

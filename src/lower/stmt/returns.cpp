// Return statements.
#include "lower/call/call.h"
#include "lower/debug/debug.h"
#include "lower/decl/locals.h"
#include "lower/expr/expr.h"
#include "lower/stmt/control.h"

#include "clang/AST/ExprCXX.h"

namespace tenon::lower {
namespace {

void emitResult(Body &body, const clang::Expr *value) {
  const clang::FunctionDecl *function = body.functionDecl();
  const clang::QualType type = function ? function->getReturnType() : value->getType();
  if (type->isVoidType() || value->getType()->isVoidType())
    emitDiscarded(body, value);
  else if (type->isReferenceType())
    setResult(body, emitLValue(body, value).address.pointer);
  else if (isAggregate(type))
    emitInto(body, value, {resultAddress(body)});
  else
    setResult(body, emitScalar(body, value));
}

} // namespace

void emitReturn(Body &body, const clang::ReturnStmt *stmt) {
  const clang::Expr *value = stmt->getRetValue();
  if (value && !claimReturnedLocal(body, stmt->getNRVOCandidate())) {
    const emit::BlockScope temporaries(body);
    // The result is recorded before the temporaries go, so that it need not be kept across them.
    const auto *full = llvm::dyn_cast<clang::ExprWithCleanups>(value);
    emitResult(body, full ? full->getSubExpr() : value);
  }
  setLocation(body, stmt->getBeginLoc());
  jumpToReturn(body);
}

} // namespace tenon::lower

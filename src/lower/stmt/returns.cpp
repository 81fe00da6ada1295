// Return statements.
#include "lower/call/call.h"
#include "lower/call/returned_object.h"
#include "lower/debug/debug.h"
#include "lower/expr/expr.h"
#include "lower/lifetime/lifetime.h"
#include "lower/stmt/control.h"

namespace tenon::lower {
namespace {

/// The result is recorded before the temporaries go, so that it need not be kept across them.
void emitResult(Body &body, const clang::Expr *value) {
  const emit::BlockScope temporaries(body);
  const emit::ScopeDepth depth = body.scopes().depth();
  const clang::FunctionDecl *function = body.functionDecl();
  const clang::QualType type = function ? function->getReturnType() : value->getType();
  value = withoutCleanups(value);
  if (type->isVoidType() || value->getType()->isVoidType()) {
    emitDiscarded(body, value);
  } else if (type->isReferenceType()) {
    setResult(body, emitLValue(body, value).address.pointer);
  } else if (isAggregate(type)) {
    emitInto(body, value, {resultAddress(body)});
    endInitialization(body, depth, resultAddress(body), type);
    noteResultBuilt(body);
  } else {
    setResult(body, emitScalar(body, value));
  }
}

} // namespace

void emitReturn(Body &body, const clang::ReturnStmt *stmt) {
  if (livesInResult(body, stmt->getNRVOCandidate()))
    noteVariableReturned(body, stmt->getNRVOCandidate());
  else if (stmt->getRetValue())
    emitResult(body, stmt->getRetValue());
  setLocation(body, stmt->getBeginLoc());
  jumpToReturn(body);
}

} // namespace tenon::lower

// Return statements.
#include "lower/body/core/stmt/returns.h"

#include "lower/body/access/destroy.h"
#include "lower/body/core/call/returned_object.h"
#include "lower/body/frame/frame.h"
#include "lower/body/recursion.h"
#include "lower/debug/debug.h"
#include "lower/symbols/prototype.h"
#include "lower/syntax/full_expressions.h"
#include "lower/types/types.h"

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
    exitOf(body).setResult(emitLValue(body, value).address.pointer);
  } else if (isAggregate(type)) {
    emitInto(body, value, {exitOf(body).resultAddress()});
    endInitialization(body, depth, exitOf(body).resultAddress(), type);
    noteResultBuilt(body);
  } else {
    exitOf(body).setResult(emitScalar(body, value));
  }
}

} // namespace

bool returnsAsynchronousCall(Body &body, const clang::ReturnStmt *stmt) {
  const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(stmt->getRetValue());
  if (body.ir.getCallingConv() != llvm::CallingConv::SwiftTail || !call ||
      !call->getType()->isVoidType() || body.scopes().hasExitCleanups(exitOf(body).outermost()))
    return false;
  const clang::Expr *callee = call->getCallee();
  const clang::QualType type = callee->hasPlaceholderType(clang::BuiltinType::BoundMember)
                                   ? clang::Expr::findBoundMemberType(callee)
                                   : callee->getType()->getPointeeType();
  if (type.isNull() || !type->isFunctionType())
    return false;
  const abi::CallPlan &plan =
      prototypeOf(body.unit, type->castAs<clang::FunctionType>(),
                  callee->hasPlaceholderType() ? ImplicitObject::This : ImplicitObject::None)
          .layout->plan;
  const auto needsCopy = [](const abi::Passing &passing) {
    return !passing.pieces.empty() && passing.pieces.front().isAddress;
  };
  // LLVM may leave out the arguments that such a call has on the stack.
  const auto usesStack = [](const abi::CallPlan &either) {
    return llvm::any_of(either.parameters, [](const abi::Passing &passing) {
      return !passing.pieces.empty() &&
             passing.pieces.back().location.kind == abi::Location::Kind::Stack;
    });
  };
  if (usesStack(plan) || !body.functionDecl() || usesStack(callLayoutOf(body.unit, body.decl).plan))
    return false;
  return plan.convention == abi::Convention::SwiftAsync &&
         llvm::none_of(plan.parameters, needsCopy);
}

void emitReturn(Body &body, const clang::ReturnStmt *stmt) {
  if (livesInResult(body, stmt->getNRVOCandidate()))
    noteVariableReturned(body, stmt->getNRVOCandidate());
  else if (stmt->getRetValue())
    emitResult(body, stmt->getRetValue());
  setLocation(body, stmt->getBeginLoc());
  exitOf(body).jump();
}

} // namespace tenon::lower

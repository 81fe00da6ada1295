// A call expression on its way to a call site.
#include "lower/body/core/call/call_request.h"

namespace tenon::lower {
namespace {

/// C++17 orders the operands of some operators even when they are overloaded.
CallSite::Order argumentOrderOf(const clang::CallExpr *call) {
  const auto *operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(call);
  if (!operation)
    return CallSite::Order::Default;
  if (operation->isAssignmentOp())
    return CallSite::Order::RightToLeft;
  static constexpr clang::OverloadedOperatorKind sequenced[] = {
      clang::OO_LessLess, clang::OO_GreaterGreater, clang::OO_AmpAmp,
      clang::OO_PipePipe, clang::OO_Comma,          clang::OO_ArrowStar};
  return llvm::is_contained(sequenced, operation->getOperator()) ? CallSite::Order::LeftToRight
                                                                 : CallSite::Order::Default;
}

} // namespace

void CallRequest::evaluateArguments(CallSite &site, unsigned first) const {
  site.evaluateArguments(llvm::ArrayRef(call->getArgs(), call->getNumArgs()).drop_front(first),
                         argumentOrderOf(call));
}

Operand CallRequest::finish(CallSite &site, llvm::Value *callee) const {
  if (isTail)
    site.requireTailCall();
  site.setStaticChain(staticChain);
  const Operand value = site.finishThrough(callee, result);
  // Under `coro_await_elidable`, a coroutine that is awaited at once may live in its caller's
  // frame.
  if (call->isCoroElideSafe() && site.instruction())
    site.instruction()->addFnAttr(llvm::Attribute::CoroElideSafe);
  return value;
}

Operand emitCallWith(Body &body, const clang::FunctionDecl *function,
                     llvm::ArrayRef<llvm::Value *> arguments) {
  CallSite site(body, function);
  for (llvm::Value *argument : arguments) {
    llvm::Type *type = argument->getType();
    site.addOperand(argument, type->isIntegerTy() ? body.ast.getIntTypeForBitwidth(
                                                        type->getIntegerBitWidth(), /*Signed=*/true)
                                                  : body.ast.VoidPtrTy);
  }
  return site.finish();
}

} // namespace tenon::lower

// Finds what a call expression calls.
#include "lower/body/dispatch/calls.h"

#include "lower/body/core/call/call_request.h"
#include "lower/body/core/call/call_site.h"
#include "lower/body/core/call/library_call.h"
#include "lower/body/core/call/member_call.h"
#include "lower/body/dispatch/functions.h"
#include "lower/body/features/blocks/blocks.h"
#include "lower/body/features/builtin/builtin.h"
#include "lower/body/frame/frame.h"
#include "lower/body/recursion.h"
#include "lower/symbols/functions.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

namespace tenon::lower {
namespace {

/// `callee` without the parentheses and conversions around a function's name.
const clang::Expr *bareCallee(const clang::Expr *callee) {
  while (true) {
    callee = callee->IgnoreParens();
    if (const auto *argument = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(callee)) {
      callee = argument->getReplacement();
      continue;
    }
    const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(callee);
    if (!cast || (cast->getCastKind() != clang::CK_FunctionToPointerDecay &&
                  cast->getCastKind() != clang::CK_BuiltinFnToFnPtr))
      return callee;
    callee = cast->getSubExpr();
  }
}

const clang::FunctionDecl *functionNamedBy(const clang::Expr *callee) {
  if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(callee))
    return llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
  if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(callee))
    return llvm::dyn_cast<clang::FunctionDecl>(member->getMemberDecl());
  return nullptr;
}

/// Whether the program has asked that a library function be called as it is.
bool isExpansionForbidden(Body &body, const clang::FunctionDecl *builtin, unsigned id) {
  if (!body.ast.BuiltinInfo.isPredefinedLibFunction(id))
    return false;
  const clang::FunctionDecl *caller = body.functionDecl();
  const auto *excluded = caller ? caller->getAttr<clang::NoBuiltinAttr>() : nullptr;
  return builtin->hasAttr<clang::AsmLabelAttr>() ||
         (excluded && (llvm::is_contained(excluded->builtinNames(), "*") ||
                       llvm::is_contained(excluded->builtinNames(), builtin->getName())));
}

/// The call's own type counts, which in C may differ from the function's.
Operand callThrough(Body &body, const CallRequest &request, const clang::Decl *decl,
                    llvm::function_ref<llvm::Value *()> callee) {
  const clang::CallExpr *call = request.call;
  const auto *type = call->getCallee()->getType()->getPointeeType()->castAs<clang::FunctionType>();
  CallSite site(body, type, nullptr, call->getExprLoc(), decl);
  // A static operator is written with an object, which is evaluated and not passed.
  const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(decl);
  const bool hasObject =
      method && method->isStatic() && llvm::isa<clang::CXXOperatorCallExpr>(call);
  if (hasObject)
    emitDiscarded(body, call->getArg(0));
  request.evaluateArguments(site, hasObject ? 1 : 0);
  return request.finish(site, callee());
}

Operand callBuiltin(Body &body, const CallRequest &request, const clang::FunctionDecl *builtin,
                    unsigned id) {
  const bool isWrapped = builtin->isInlineBuiltinDeclaration() &&
                         !clang::declaresSameEntity(builtin, body.functionDecl());
  if (isWrapped)
    return callThrough(body, request, builtin,
                       [&] { return addressOfInlineBuiltin(body.unit, builtin); });
  if (!request.isTail && !isExpansionForbidden(body, builtin, id))
    if (const std::optional<Operand> value = emitBuiltin(body, id, request.call, request.result))
      return *value;
  return callThrough(body, request, builtin,
                     [&] { return libraryFunctionFor(body, builtin, request.call->getExprLoc()); });
}

Operand emitRequestedCall(Body &body, const CallRequest &request) {
  const clang::CallExpr *call = request.call;
  if (llvm::isa<clang::CXXMemberCallExpr>(call))
    return emitMemberCall(body, request);
  if (call->getCallee()->getType()->isBlockPointerType())
    return emitBlockCall(body, call, request.result);
  const clang::Expr *callee = bareCallee(call->getCallee());
  if (const auto *destructor = llvm::dyn_cast<clang::CXXPseudoDestructorExpr>(callee)) {
    emitDiscarded(body, destructor->getBase());
    return {};
  }
  const clang::FunctionDecl *function = functionNamedBy(callee);
  if (!function && !call->getCallee()->getType()->isFunctionPointerType()) {
    body.unit.unsupported(call->getExprLoc(), "this kind of call");
    return {};
  }
  if (!function) {
    llvm::Value *pointer = emitScalar(body, call->getCallee());
    return callThrough(body, request, call->getCalleeDecl(), [&] { return pointer; });
  }

  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  if (method && method->isImplicitObjectMemberFunction())
    return emitOperatorMethodCall(body, request, method);
  if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(callee))
    emitDiscarded(body, member->getBase());
  const unsigned id = function->getBuiltinID();
  if (id == clang::Builtin::BI__builtin_call_with_static_chain)
    return emitRequestedCall(body, {.call = llvm::cast<clang::CallExpr>(call->getArg(0)),
                                    .result = request.result,
                                    .staticChain = emitScalar(body, call->getArg(1))});
  if (id != 0)
    return callBuiltin(body, request, function, id);
  return callThrough(body, request, function,
                     [&] { return addressOfFunction(body.unit, function); });
}

} // namespace

Operand emitCall(Body &body, const clang::CallExpr *call, Slot result) {
  return emitRequestedCall(body, {call, result});
}

void emitTailCall(Body &body, const clang::CallExpr *call) {
  const Operand value = emitRequestedCall(body, {call, {}, true});
  // A trivial method is no call at all.
  if (body.isReachable()) {
    exitOf(body).setResult(value.scalar);
    exitOf(body).jump();
  }
}

} // namespace tenon::lower

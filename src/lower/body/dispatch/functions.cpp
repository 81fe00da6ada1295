// The code of a function's definition, by its kind.
#include "lower/body/dispatch/functions.h"

#include "lower/body/access/array_bounds.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/call/call_site.h"
#include "lower/body/core/function/function.h"
#include "lower/body/core/stmt/compound.h"
#include "lower/body/dispatch/structors.h"
#include "lower/body/features/asm/implicit_result.h"
#include "lower/body/features/exception/exception.h"
#include "lower/body/frame/frame.h"
#include "lower/body/frame/locals.h"
#include "lower/body/frame/traps.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/prototype.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"

namespace tenon::lower {
namespace {

const clang::FunctionDecl *callOperatorOf(const clang::CXXMethodDecl *invoker) {
  const clang::FunctionDecl *pattern = invoker->getParent()->getLambdaCallOperator();
  if (!invoker->getParent()->isGenericLambda())
    return pattern;
  void *position = nullptr;
  return pattern->getDescribedFunctionTemplate()->findSpecialization(
      invoker->getTemplateSpecializationArgs()->asArray(), position);
}

/// The function that a captureless lambda converts to passes its arguments to the call operator.
void emitLambdaInvoker(Body &body, const clang::CXXMethodDecl *invoker) {
  const clang::CXXRecordDecl *closure = invoker->getParent();
  CallSite call(body, callOperatorOf(invoker), invoker->getLocation());
  call.setThis(allocateObject(body, body.ast.getCanonicalTagType(closure)).pointer);
  call.forwardParameters();
  const bool isInMemory = isAggregate(invoker->getReturnType());
  if (llvm::Value *result =
          call.finish(isInMemory ? Slot{exitOf(body).resultAddress()} : Slot()).scalar)
    exitOf(body).setResult(result);
  exitOf(body).jump();
}

/// Sema writes no body for the assignment of a union, so every trivial one is a plain copy here.
void emitTrivialAssignment(Body &body, const clang::CXXMethodDecl *method) {
  const auto referent = [&](const clang::ParmVarDecl *parameter) {
    return referentOf(body, {addressOfLocal(body, parameter), parameter->getType()});
  };
  const LValue source = referent(method->parameters().back());
  const LValue target = method->isExplicitObjectMemberFunction()
                            ? referent(method->getParamDecl(0))
                            : lvalueAt(body, body.thisPointer, source.type);
  copyObject(body, perhapsOverlapping({target.address}), source.address, source.type);
  exitOf(body).setResult(target.address.pointer);
  exitOf(body).jump();
}

/// In C only the use of a missing result is undefined; in C++ so is reaching the end without one.
void fallOffEnd(Body &body, const clang::FunctionDecl *function) {
  const clang::QualType type = function->getReturnType();
  if (type->isVoidType() || !body.isReachable() || function->hasAttr<clang::NakedAttr>())
    return;
  if (function->hasImplicitReturnZero()) {
    exitOf(body).setResult(llvm::Constant::getNullValue(valueType(body.unit, type)));
    return;
  }
  if (takeResultFromAssembly(body) || !body.unit.language.CPlusPlus ||
      (!body.unit.options.StrictReturn && type.isTriviallyCopyableType(body.ast)))
    return;
  if (!body.unit.isOptimizing())
    emitTrapInstruction(body, llvm::Intrinsic::trap);
  body.endBlock();
}

void emitCodeOf(Body &body, const clang::FunctionDecl *function) {
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  if (!method || !method->isLambdaStaticInvoker())
    emitParameterBounds(body);
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function)) {
    emitStructorBody(body);
  } else if (method && method->isLambdaStaticInvoker()) {
    emitLambdaInvoker(body, method);
  } else if (method && method->isDefaulted() && method->isTrivial()) {
    emitTrivialAssignment(body, method);
  } else {
    const emit::BlockScope scope(body);
    emitBodyStatements(body, function->getBody());
    if (!llvm::isa<clang::CoroutineBodyStmt>(function->getBody()))
      fallOffEnd(body, function);
  }
}

struct InlineBuiltins {
  llvm::DenseMap<const clang::FunctionDecl *, llvm::Function *> copies;
};

} // namespace

void emitFunctionBody(Unit &unit, llvm::Function &function, clang::GlobalDecl decl) {
  const auto emitCode = [](Body &body) {
    pushExceptionSpec(body);
    emitCodeOf(body, body.functionDecl());
  };
  // Variadic arguments and those built in place cannot be passed on, so the invoker then has the
  // lambda's code.
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(decl.getDecl());
  if (method && method->isLambdaStaticInvoker() &&
      (method->isVariadic() || callLayoutOf(unit, decl).plan.buildsInPlace))
    emitFunctionAs(unit, function, callOperatorOf(method), prototypeOf(unit, decl), emitCode);
  else
    emitFunctionWith(unit, function, decl, emitCode);
}

llvm::Constant *addressOfInlineBuiltin(Unit &unit, const clang::FunctionDecl *function) {
  const clang::GlobalDecl decl = fullestDeclaration(function);
  auto &copies = unit.get<InlineBuiltins>().copies;
  if (llvm::Function *known = copies.lookup(function->getCanonicalDecl()))
    return known;
  llvm::Function *copy = createFunction(unit, decl, function->getName() + ".inline");
  copies[function->getCanonicalDecl()] = copy;
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  applyDefinitionAttributes(unit, *copy, decl);
  emitFunctionBody(unit, *copy, decl);
  return copy;
}

} // namespace tenon::lower

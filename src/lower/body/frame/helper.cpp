// The start and the end of any body, and the functions that the source does not declare.
#include "lower/body/frame/helper.h"

#include "lower/body/frame/float_rules.h"
#include "lower/debug/debug.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/prototype.h"

#include "clang/AST/Attr.h"
#include "llvm/IR/InstIterator.h"

namespace tenon::lower {
namespace {

/// If any code in a function sees the floating-point environment, all of it must be constrained.
void setFloatEnvironment(Body &body) {
  const clang::FPOptions options(body.unit.language);
  const clang::FunctionDecl *function = body.functionDecl();
  if (options.isFPConstrained() ||
      (function && (function->UsesFPIntrin() || function->hasAttr<clang::StrictFPAttr>()))) {
    body.builder.setIsFPConstrained(true);
    body.ir.addFnAttr(llvm::Attribute::StrictFP);
  }
  applyFloatOptions(body, options);
}

/// Under -fwrapv-pointer any address may wrap around, that of a member or a base too.
void allowPointersToWrap(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      step->setNoWrapFlags(llvm::GEPNoWrapFlags::none());
}

/// The exemption is each call's own, so that it holds wherever the call is inlined, and only there.
void exemptFromControlFlowGuard(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction); call && call->isIndirectCall())
      call->addFnAttr(llvm::Attribute::get(call->getContext(), "guard_nocf"));
}

} // namespace

void beginBody(Body &body, clang::SourceLocation location) {
  setFloatEnvironment(body);
  beginDebugFunction(body, location);
}

void finishBody(Body &body) {
  endDebugFunction(body);
  body.finish();
  if (body.unit.language.PointerOverflowDefined)
    allowPointersToWrap(body.ir);
  if (body.functionDecl() && body.functionDecl()->hasAttr<clang::CFGuardAttr>())
    exemptFromControlFlowGuard(body.ir);
}

llvm::Function *defineHelper(Unit &unit, const llvm::Twine &name, llvm::FunctionType *type,
                             clang::SourceLocation location,
                             llvm::function_ref<void(Body &)> emitCode) {
  auto *function =
      llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, unit.module.ir);
  applyDefinitionAttributes(unit, *function, {});
  Body body(unit, *function);
  body.location = location;
  beginBody(body, location);
  {
    const emit::BlockScope scope(body);
    emitCode(body);
  }
  if (body.isReachable() && !body.builder.GetInsertBlock()->getTerminator() &&
      type->getReturnType()->isVoidTy())
    body.builder.CreateRetVoid();
  finishBody(body);
  return function;
}

llvm::Function *
defineHelperLike(Unit &unit, const llvm::Twine &name, const clang::FunctionDecl *model,
                 llvm::function_ref<void(Body &, const emit::CallLayout &)> emitCode) {
  const emit::CallLayout &layout = callLayoutOf(unit, model);
  return defineHelper(unit, name, layout.type, model->getLocation(), [&](Body &body) {
    body.ir.setCallingConv(layout.convention);
    body.ir.setAttributes(layout.attributes.addFnAttributes(
        unit.module.context,
        llvm::AttrBuilder(unit.module.context, body.ir.getAttributes().getFnAttrs())));
    emitCode(body, layout);
  });
}

} // namespace tenon::lower

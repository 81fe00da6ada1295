// Guards: what both ABIs' guards have in common, and the choice between them.
#include "emit/core/guards.h"

#include "abi/model/model.h"
#include "emit/core/scopes.h"
#include "emit/core/structors.h"
#include "emit/itanium/guards.h"
#include "emit/microsoft/guards.h"

#include "llvm/IR/MDBuilder.h"

namespace tenon::emit {

Guard defineGuard(ModuleBuilder &module, llvm::StringRef name, llvm::GlobalVariable &variable,
                  GuardKind kind, unsigned bit) {
  if (!variable.hasLocalLinkage())
    if (llvm::GlobalVariable *shared = module.ir.getNamedGlobal(name))
      return {shared, kind, bit};

  llvm::Type *type = module.model.target().isMicrosoft() ? llvm::Type::getInt32Ty(module.context)
                                                         : itanium::guardType(variable, kind);
  auto *state = new llvm::GlobalVariable(module.ir, type, false, variable.getLinkage(),
                                         llvm::Constant::getNullValue(type), name);
  state->setAlignment(module.ir.getDataLayout().getABITypeAlign(type));
  state->setVisibility(variable.getVisibility());
  state->setDLLStorageClass(variable.getDLLStorageClass());
  state->setThreadLocalMode(variable.getThreadLocalMode());
  if (state->isWeakForLinker() && !state->hasDLLImportStorageClass())
    state->setComdat(module.ir.getOrInsertComdat(name));
  return {state, kind, bit};
}

void emitOnce(FunctionBuilder &function, const Guard &guard,
              llvm::function_ref<void()> initialize) {
  if (function.module.model.target().isMicrosoft())
    microsoft::emitOnce(function, guard, initialize);
  else
    itanium::emitOnce(function, guard, initialize);
}

ClaimedInitializer claimInitializer(ModuleBuilder &module, llvm::Function &initializer,
                                    llvm::GlobalVariable &variable, FunctionDecorator decorate) {
  llvm::IntegerType *byte = llvm::Type::getInt8Ty(module.context);
  auto *isDue =
      new llvm::GlobalVariable(module.ir, byte, false, llvm::GlobalValue::LinkOnceODRLinkage,
                               llvm::ConstantInt::get(byte, 0), variable.getName() + "$due");
  isDue->setComdat(module.ir.getOrInsertComdat(isDue->getName()));
  isDue->setVisibility(llvm::GlobalValue::HiddenVisibility);
  isDue->setThreadLocalMode(variable.getThreadLocalMode());
  const auto define = [&](llvm::StringRef suffix,
                          llvm::function_ref<void(FunctionBuilder &, Address)> emitCode) {
    llvm::Function *function =
        declareProcedure(module, variable.getName() + suffix, llvm::GlobalValue::InternalLinkage);
    defineSupportFunction(module, *function, decorate, [&](FunctionBuilder &body) {
      emitCode(body, currentAddress(body.builder, *isDue));
    });
    return function;
  };
  // The flag is volatile, or the optimiser would run these before it knows which copy is kept.
  llvm::Function *claim = define("$claim", [](FunctionBuilder &body, Address flag) {
    flag.store(body.builder, body.builder.getInt8(1), /*isVolatile=*/true);
  });
  llvm::Function *run = define("$run", [&](FunctionBuilder &body, Address flag) {
    emitIfSet(body, flag.load(body.builder, byte, /*isVolatile=*/true), [&] {
      flag.store(body.builder, body.builder.getInt8(0));
      body.scopes().call(&initializer, {});
    });
  });
  return {claim, run};
}

void continueIfRare(FunctionBuilder &function, llvm::Value *condition, llvm::BasicBlock *skip) {
  llvm::BasicBlock *rare = function.makeBlock("first.time");
  function.builder.CreateCondBr(
      condition, rare, skip,
      llvm::MDBuilder(function.module.context).createUnlikelyBranchWeights());
  function.enter(rare);
}

void initializeOrAbandon(FunctionBuilder &function, llvm::function_ref<void()> initialize,
                         llvm::function_ref<void()> abandon) {
  const BlockScope scope(function);
  const CleanupId cleanup =
      function.scopes().push({RunsOn::ExitAndUnwind, {}, [abandon](auto, bool) { abandon(); }});
  initialize();
  function.scopes().dismiss(cleanup);
}

Address currentAddress(llvm::IRBuilderBase &builder, llvm::GlobalVariable &global) {
  const llvm::Align alignment = global.getAlign().valueOrOne();
  if (global.isThreadLocal())
    return {builder.CreateThreadLocalAddress(&global), alignment};
  return {&global, alignment};
}

} // namespace tenon::emit

// Itanium thread-local variables: each is reached through a wrapper that first initialises it.
#include "emit/itanium/thread_locals.h"

#include "emit/core/guards.h"
#include "emit/core/scopes.h"

namespace tenon::emit::itanium {
namespace {

/// The first use of any of a unit's ordered variables in a thread initialises them all.
llvm::Function *defineOrderedInit(ModuleBuilder &module, llvm::ArrayRef<ThreadLocal> variables,
                                  FunctionDecorator decorate) {
  llvm::SmallVector<llvm::Function *> initializers;
  for (const ThreadLocal &each : variables)
    if (each.initializer && each.isOrdered)
      initializers.push_back(each.initializer);
  if (initializers.empty())
    return nullptr;

  llvm::Type *byte = llvm::Type::getInt8Ty(module.context);
  auto *state = new llvm::GlobalVariable(module.ir, byte, false, llvm::GlobalValue::InternalLinkage,
                                         llvm::Constant::getNullValue(byte), "__tls_guard");
  state->setThreadLocal(true);
  llvm::Function *init = declareProcedure(module, "__tls_init", llvm::GlobalValue::InternalLinkage);
  defineSupportFunction(module, *init, decorate, [&](FunctionBuilder &body) {
    emit::emitOnce(body, {state, GuardKind::Startup}, [&] { callProcedures(body, initializers); });
  });
  return init;
}

/// The _ZTH symbol exists only if the variable needs it, so other units refer to it weakly.
llvm::GlobalValue *initSymbolOf(ModuleBuilder &module, const ThreadLocal &local,
                                llvm::Function *orderedInit) {
  llvm::GlobalValue *symbol = nullptr;
  if (local.initializer)
    symbol = llvm::GlobalAlias::create(local.variable->getLinkage(), local.initName,
                                       local.isOrdered ? orderedInit : local.initializer);
  else if (local.variable->isDeclarationForLinker())
    symbol = declareProcedure(module, local.initName, llvm::GlobalValue::ExternalWeakLinkage);
  if (symbol)
    symbol->setVisibility(local.variable->getVisibility());
  return symbol;
}

void emitWrapperCode(FunctionBuilder &body, const ThreadLocal &local, llvm::GlobalValue *init) {
  llvm::IRBuilder<> &builder = body.builder;
  if (init) {
    llvm::BasicBlock *ready = body.makeBlock("ready");
    if (init->hasExternalWeakLinkage()) {
      llvm::BasicBlock *exists = body.makeBlock("has.init");
      builder.CreateCondBr(builder.CreateIsNotNull(init), exists, ready);
      body.enter(exists);
    }
    body.scopes().call({llvm::FunctionType::get(builder.getVoidTy(), false), init}, {});
    body.enter(ready);
  }
  llvm::Value *address = builder.CreateThreadLocalAddress(local.variable);
  builder.CreateRet(local.isReference ? builder.CreateLoad(builder.getPtrTy(), address) : address);
}

/// Every unit that uses the variable has a copy of the wrapper, and each image keeps one.
void setWrapperLinkage(ModuleBuilder &module, llvm::Function &wrapper, const ThreadLocal &local) {
  if (local.variable->hasLocalLinkage()) {
    wrapper.setLinkage(llvm::GlobalValue::InternalLinkage);
    return;
  }
  wrapper.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  wrapper.setVisibility(llvm::GlobalValue::HiddenVisibility);
  wrapper.setComdat(module.ir.getOrInsertComdat(wrapper.getName()));
}

} // namespace

llvm::Value *callThreadLocalWrapper(FunctionBuilder &function, llvm::StringRef wrapperName) {
  ModuleBuilder &module = function.module;
  return function.scopes().call(module.runtimeFunction(wrapperName, module.pointerType(), {}), {});
}

void defineThreadLocals(ModuleBuilder &module, llvm::ArrayRef<ThreadLocal> variables,
                        FunctionDecorator decorate) {
  llvm::Function *orderedInit = defineOrderedInit(module, variables, decorate);
  for (const ThreadLocal &local : variables) {
    llvm::GlobalValue *init = initSymbolOf(module, local, orderedInit);
    llvm::Function *wrapper = module.ir.getFunction(local.wrapperName);
    if (!wrapper || !wrapper->isDeclaration())
      continue;
    setWrapperLinkage(module, *wrapper, local);
    defineSupportFunction(module, *wrapper, decorate,
                          [&](FunctionBuilder &body) { emitWrapperCode(body, local, init); });
  }
}

} // namespace tenon::emit::itanium

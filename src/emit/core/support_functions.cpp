// Small functions that the ABI asks for and no source declares.
#include "emit/core/support_functions.h"

#include "emit/core/scopes.h"

namespace tenon::emit {

void defineSupportFunction(ModuleBuilder &module, llvm::Function &function,
                           FunctionDecorator decorate,
                           llvm::function_ref<void(FunctionBuilder &)> emitCode) {
  decorate(function);
  llvm::IRBuilder<> builder(module.context);
  FunctionBuilder body(module, function, builder);
  emitCode(body);
  if (body.isReachable() && !builder.GetInsertBlock()->getTerminator())
    builder.CreateRetVoid();
  body.finish();
}

llvm::Function *declareProcedure(ModuleBuilder &module, const llvm::Twine &name,
                                 llvm::GlobalValue::LinkageTypes linkage) {
  return llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(module.context), false), linkage, name,
      module.ir);
}

void callProcedures(FunctionBuilder &function, llvm::ArrayRef<llvm::Function *> procedures) {
  for (llvm::Function *procedure : procedures)
    function.scopes().call(procedure, {});
}

llvm::Function *defineSequence(ModuleBuilder &module, const llvm::Twine &name,
                               llvm::ArrayRef<llvm::Function *> procedures,
                               FunctionDecorator decorate) {
  llvm::Function *sequence = declareProcedure(module, name, llvm::GlobalValue::InternalLinkage);
  defineSupportFunction(module, *sequence, decorate,
                        [&](FunctionBuilder &body) { callProcedures(body, procedures); });
  return sequence;
}

} // namespace tenon::emit

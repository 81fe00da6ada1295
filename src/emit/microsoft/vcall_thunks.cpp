// The functions that stand for virtual methods in Microsoft member pointers.
#include "emit/microsoft/vcall_thunks.h"

#include "emit/core/table_access.h"

namespace tenon::emit::microsoft {

/// Methods of different signatures share a thunk when they have the same slot in different
/// vftables. So it takes `(this, ...)` and jumps on with every register and the stack untouched.
llvm::Function *defineVcallThunk(ModuleBuilder &module, const VcallThunk &thunk,
                                 FunctionDecorator decorate) {
  if (llvm::Function *existing = module.ir.getFunction(thunk.name))
    return existing;
  auto *type =
      llvm::FunctionType::get(llvm::Type::getVoidTy(module.context), module.pointerType(), true);
  auto *function =
      llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, thunk.name, module.ir);
  if (thunk.isExternallyVisible) {
    function->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    function->setComdat(module.ir.getOrInsertComdat(thunk.name));
  }
  function->setCallingConv(thunk.convention);
  // Tells the optimiser that the type is a fiction, and that a result passes through.
  function->addFnAttr("thunk");

  defineSupportFunction(module, *function, decorate, [&](FunctionBuilder &body) {
    llvm::Value *self = function->getArg(0);
    llvm::CallInst *jump =
        body.builder.CreateCall(type, loadVirtualFunction(body, self, thunk.slot), self);
    jump->setCallingConv(thunk.convention);
    jump->setTailCallKind(llvm::CallInst::TCK_MustTail);
  });
  return function;
}

} // namespace tenon::emit::microsoft

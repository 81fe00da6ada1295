// Calls of functions that have the convention of Windows's own API.
#include "emit/microsoft/system_calls.h"

#include "abi/model/model.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace tenon::emit::microsoft {

llvm::CallBase *callSystemFunction(FunctionBuilder &function, llvm::StringRef name,
                                   llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::FunctionCallee callee = function.module.runtimeFunction(
      name, function.builder.getVoidTy(),
      llvm::map_to_vector(arguments, [](llvm::Value *value) { return value->getType(); }));
  llvm::CallBase *call = function.scopes().call(callee, arguments);
  if (function.module.model.target().isX86()) {
    call->setCallingConv(llvm::CallingConv::X86_StdCall);
    if (auto *declared = llvm::dyn_cast<llvm::Function>(callee.getCallee()))
      declared->setCallingConv(llvm::CallingConv::X86_StdCall);
  }
  return call;
}

} // namespace tenon::emit::microsoft

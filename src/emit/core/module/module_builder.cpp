// An LLVM module that is being filled for one target.
#include "emit/core/module/module_builder.h"

#include "abi/model/model.h"

#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace tenon::emit {

llvm::FunctionCallee
ModuleBuilder::runtimeFunction(llvm::StringRef name, llvm::Type *result,
                               llvm::ArrayRef<llvm::Type *> parameters,
                               llvm::ArrayRef<llvm::Attribute::AttrKind> attributes) {
  auto *type = llvm::FunctionType::get(result, parameters, false);
  if (llvm::GlobalValue *existing = ir.getNamedValue(name))
    return {type, existing};
  auto *function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, name, ir);
  for (llvm::Attribute::AttrKind attribute : attributes)
    function->addFnAttr(attribute);
  // Under -mregparm the runtime takes its arguments in registers too.
  if (model.target().defaultRegisterCount != 0)
    llvm::markRegisterParameterAttributes(function);
  return function;
}

} // namespace tenon::emit

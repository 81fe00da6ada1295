// What a front end says about the symbols of classes, and which of its functions they need.
#include "emit/core/class_symbols.h"

#include "llvm/IR/Constants.h"

namespace tenon::emit {

llvm::Constant *slotValue(ModuleBuilder &module, ClassSymbols &symbols,
                          const SlotFunction &function, llvm::StringRef handler) {
  llvm::Type *voidType = llvm::Type::getVoidTy(module.context);
  if (function.method->isPure || function.method->isDeleted)
    return llvm::cast<llvm::Constant>(module.runtimeFunction(handler, voidType, {}).getCallee());

  module.get<NeededFunctions>().queue.push_back(function);
  std::string name = symbols.functionName(function);
  if (llvm::GlobalValue *known = module.ir.getNamedValue(name))
    return known;
  return llvm::Function::Create(llvm::FunctionType::get(voidType, false),
                                llvm::GlobalValue::ExternalLinkage, name, module.ir);
}

llvm::GlobalVariable &declareClassData(ModuleBuilder &module, llvm::StringRef name) {
  if (llvm::GlobalVariable *known = module.ir.getNamedGlobal(name))
    return *known;
  return *new llvm::GlobalVariable(module.ir, llvm::ArrayType::get(module.pointerType(), 0), true,
                                   llvm::GlobalValue::ExternalLinkage, nullptr, name);
}

void defineClassData(llvm::GlobalVariable &global, llvm::Constant *value,
                     const SymbolTraits &traits) {
  global.replaceInitializer(value);
  global.setAlignment(global.getDataLayout().getABITypeAlign(value->getType()));
  applyTraits(global, traits);
}

void applyTraits(llvm::GlobalObject &global, const SymbolTraits &traits) {
  global.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
  global.setLinkage(traits.linkage);
  if (global.hasLocalLinkage())
    return;
  global.setVisibility(traits.visibility);
  if (traits.isExported)
    global.setDLLStorageClass(llvm::GlobalValue::DLLExportStorageClass);
  if (global.isWeakForLinker())
    global.setComdat(global.getParent()->getOrInsertComdat(global.getName()));
}

} // namespace tenon::emit

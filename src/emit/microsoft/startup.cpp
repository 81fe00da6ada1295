// Microsoft's start-up tables: sections of function pointers that the C runtime walks.
#include "emit/microsoft/startup.h"

namespace tenon::emit::microsoft {

llvm::GlobalVariable *addStartupPointer(ModuleBuilder &module, llvm::Function &initializer,
                                        llvm::StringRef section, llvm::Comdat *comdat) {
  auto *pointer = new llvm::GlobalVariable(module.ir, initializer.getType(), true,
                                           llvm::GlobalValue::InternalLinkage, &initializer,
                                           initializer.getName() + "$initializer$");
  pointer->setSection(section);
  pointer->setComdat(comdat);
  return pointer;
}

/// These are `#pragma init_seg(compiler)` and `#pragma init_seg(lib)`.
std::optional<int> priorityOfSection(llvm::StringRef section) {
  if (section == ".CRT$XCC")
    return 200;
  if (section == ".CRT$XCL")
    return 400;
  return std::nullopt;
}

void shareInitializer(ModuleBuilder &module, llvm::Function &initializer) {
  initializer.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  initializer.setComdat(module.ir.getOrInsertComdat(initializer.getName()));
}

llvm::GlobalVariable *addEarliestStartupPointer(ModuleBuilder &module, llvm::Function &function,
                                                llvm::GlobalVariable &variable) {
  // These sort just after the markers that start the two tables.
  const llvm::StringRef section = variable.isThreadLocal() ? ".CRT$XDA0" : ".CRT$XCA0";
  return addStartupPointer(module, function, section, variable.getComdat());
}

} // namespace tenon::emit::microsoft

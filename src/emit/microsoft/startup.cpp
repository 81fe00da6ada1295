// Microsoft's start-up tables: sections of function pointers that the C runtime walks.
#include "emit/microsoft/startup.h"
#include "emit/core/module/symbol_lists.h"
#include "emit/core/patterns/support_functions.h"
#include "emit/cxx/abi.h"

namespace tenon::emit::microsoft {

void addStartupPointer(ModuleBuilder &module, llvm::Function &initializer, llvm::StringRef section,
                       llvm::Comdat *comdat) {
  auto *pointer = new llvm::GlobalVariable(module.ir, initializer.getType(), true,
                                           llvm::GlobalValue::InternalLinkage, &initializer,
                                           initializer.getName() + "$initializer$");
  pointer->setSection(section);
  pointer->setComdat(comdat);
  markUsed(module, pointer);
}

void addInitializerPointer(ModuleBuilder &module, llvm::Function &initializer,
                           llvm::StringRef section, llvm::GlobalVariable &variable) {
  if (!variable.hasComdat())
    return addStartupPointer(module, initializer, section, nullptr);
  // A linker folds equal pointers in COMDATs, and pointers to equal functions are equal. So this
  // one reads its variable, which is writable and therefore never folded.
  llvm::Function *distinct =
      declareProcedure(module, variable.getName() + "$start", llvm::GlobalValue::InternalLinkage);
  defineSupportFunction(
      module, *distinct, [&](llvm::Function &made) { cxxAbiOf(module).frontEnd->decorate(made); },
      [&](FunctionBuilder &body) {
        body.builder.CreateLoad(body.builder.getInt8Ty(), &variable, /*isVolatile=*/true);
        callProcedures(body, &initializer);
      });
  addStartupPointer(module, *distinct, section, variable.getComdat());
  // The pointer goes where the variable goes, which must stay though nothing uses it.
  markUsed(module, &variable);
}

/// These are `#pragma init_seg(compiler)` and `#pragma init_seg(lib)`.
std::optional<int> priorityOfSection(llvm::StringRef section) {
  if (section == ".CRT$XCC")
    return 200;
  if (section == ".CRT$XCL")
    return 400;
  return std::nullopt;
}

} // namespace tenon::emit::microsoft

// Microsoft's start-up tables: sections of function pointers that the C runtime walks.
#include "emit/microsoft/startup.h"
#include "emit/core/guards.h"
#include "emit/core/scopes.h"
#include "emit/core/structors.h"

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

ClaimedInitializer claimInitializer(ModuleBuilder &module, llvm::Function &initializer,
                                    llvm::GlobalVariable &variable, FunctionDecorator decorate) {
  llvm::IntegerType *byte = llvm::Type::getInt8Ty(module.context);
  auto *isDue =
      new llvm::GlobalVariable(module.ir, byte, false, llvm::GlobalValue::LinkOnceODRLinkage,
                               llvm::ConstantInt::get(byte, 0), variable.getName() + "$due");
  isDue->setComdat(module.ir.getOrInsertComdat(isDue->getName()));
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
  llvm::Function *claim = define("$claim", [](FunctionBuilder &body, Address flag) {
    flag.store(body.builder, body.builder.getInt8(1));
  });
  llvm::Function *run = define("$run", [&](FunctionBuilder &body, Address flag) {
    // Or the optimiser would run this at compile time, when the flag is still clear.
    emitIfSet(body, flag.load(body.builder, byte, /*isVolatile=*/true), [&] {
      flag.store(body.builder, body.builder.getInt8(0));
      body.scopes().call(&initializer, {});
    });
  });
  // These sort just after the markers that start the two tables.
  const llvm::StringRef section = variable.isThreadLocal() ? ".CRT$XDA0" : ".CRT$XCA0";
  return {addStartupPointer(module, *claim, section, variable.getComdat()), run};
}

} // namespace tenon::emit::microsoft

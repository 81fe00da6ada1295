// Microsoft's thread-local variables: the C runtime initialises them all as each thread starts.
#pragma once

#include "emit/core/support_functions.h"

namespace tenon::emit::microsoft {

struct ThreadLocalInitializer {
  llvm::Function *function = nullptr;
  /// The variable's COMDAT, if several units define it.
  llvm::Comdat *comdat = nullptr;
};

/// Comes before a use of a thread-local variable. A thread that is older than the variable's DLL
/// was never told to initialise it, and does so now.
void emitThreadLocalGuard(FunctionBuilder &function);

/// Enters the initialisers, in order, in the runtime's table. The caller must keep the results
/// alive, through llvm.used.
llvm::SmallVector<llvm::GlobalVariable *>
registerThreadLocals(ModuleBuilder &module, llvm::ArrayRef<ThreadLocalInitializer> initializers,
                     FunctionDecorator decorate);

} // namespace tenon::emit::microsoft

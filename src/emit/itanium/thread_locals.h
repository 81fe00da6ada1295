// Itanium thread-local variables: each is reached through a wrapper that first initialises it.
#pragma once

#include "emit/core/support_functions.h"

namespace tenon::emit::itanium {

/// A thread-local variable outside any function.
struct ThreadLocal {
  llvm::GlobalValue *variable = nullptr;
  /// The _ZTW and _ZTH symbols.
  std::string wrapperName;
  std::string initName;
  /// The wrapper of a reference returns what it refers to.
  bool isReference = false;
  /// What initialises it or registers its destructor, if this unit defines it and it needs that.
  llvm::Function *initializer = nullptr;
  /// An unordered variable's initialiser guards itself. The others run together, in order.
  bool isOrdered = true;
};

/// Calls the wrapper, which `defineThreadLocals` defines later.
llvm::Value *callThreadLocalWrapper(FunctionBuilder &function, llvm::StringRef wrapperName);

/// Defines the unit's initialisation symbols, and the wrappers that were called.
void defineThreadLocals(ModuleBuilder &module, llvm::ArrayRef<ThreadLocal> variables,
                        FunctionDecorator decorate);

} // namespace tenon::emit::itanium

// The functions that stand for virtual methods in Microsoft member pointers.
#pragma once

#include "abi/model/signature.h"
#include "emit/core/support_functions.h"

namespace tenon::emit::microsoft {

struct VcallThunk {
  /// The ??_9 symbol, which names the class, the slot and the calling convention.
  llvm::StringRef name;
  uint64_t slot = 0;
  abi::Convention convention = abi::Convention::Default;
  bool isExternallyVisible = true;
};

/// Defines the thunk, unless the module has it.
llvm::Function *defineVcallThunk(ModuleBuilder &module, const VcallThunk &thunk,
                                 FunctionDecorator decorate);

} // namespace tenon::emit::microsoft

// Microsoft's guards for static variables in functions.
#pragma once

#include "emit/core/guards.h"

namespace tenon::emit::microsoft {

void emitOnce(FunctionBuilder &function, const Guard &guard, llvm::function_ref<void()> initialize);

/// Declares a thread-local integer that the C runtime links into every image.
llvm::GlobalVariable &runtimeThreadLocal(ModuleBuilder &module, llvm::StringRef name,
                                         llvm::IntegerType *type);

} // namespace tenon::emit::microsoft

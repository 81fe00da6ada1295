// Calls of functions that have the convention of Windows's own API.
#pragma once

#include "emit/core/function/scopes.h"

namespace tenon::emit::microsoft {

/// The function returns nothing. On 32-bit x86 it is `__stdcall`.
llvm::CallBase *callSystemFunction(FunctionBuilder &function, llvm::StringRef name,
                                   llvm::ArrayRef<llvm::Value *> arguments);

} // namespace tenon::emit::microsoft

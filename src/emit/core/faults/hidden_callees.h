// Calls whose callee the optimiser cannot see.
#pragma once

#include "emit/core/module/module_builder.h"

namespace tenon::emit {

/// The calls of `function` that go to a function, and not to an intrinsic or assembly.
llvm::SmallVector<llvm::CallBase *> ordinaryCallsOf(llvm::Function &function);

/// Afterwards `call` seems able to do anything, and stays a call.
void hideCallee(llvm::CallBase &call);

/// Gives a symbol to a function that relies on being inlined, and so may have none anywhere.
void requireOwnBody(llvm::Function &function);

} // namespace tenon::emit

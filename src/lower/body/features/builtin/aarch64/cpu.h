// Asking Linux what an AArch64 processor can do.
//
// Clang and GCC read a variable that libgcc has only from version 14. The kernel's own two words of
// capabilities need no library, and nothing to have run before.
#pragma once

#include "lower/body/features/builtin/table/table.h"

namespace tenon::lower {

/// The loader passes an ifunc's resolver the capabilities.
llvm::FunctionType *resolverTypeOfAArch64(emit::ModuleBuilder &module);
/// In such a resolver: whether the processor has all of `features`, as an i1.
llvm::Value *emitResolverTest(Body &resolver, llvm::ArrayRef<llvm::StringRef> features);

void addAArch64CpuBuiltins(BuiltinTable &table);

} // namespace tenon::lower

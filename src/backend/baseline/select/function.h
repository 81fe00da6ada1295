// Compiles one function, block by block.
#pragma once

#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/vetting.h"

namespace tenon::backend::baseline {

/// Adds the code to `section`, and unless the function is refused, has its tables written.
void compileFunction(Unit &unit, Vetter &vetter, const llvm::Function &function, Section &section,
                     llvm::function_ref<void(CompiledFunction &)> describe);

} // namespace tenon::backend::baseline

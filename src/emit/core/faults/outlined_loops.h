// Moves loops out of a function whose faults have become calls, so that they need not be.
#pragma once

#include "emit/core/module/module_builder.h"

namespace tenon::emit {

/// The callees of `function` have not been hidden yet.
void outlineLoops(ModuleBuilder &module, llvm::Function &function);

} // namespace tenon::emit

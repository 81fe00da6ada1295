// Compiles one function, block by block.
#pragma once

#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/vetting.h"

namespace tenon::backend::baseline {

/// Adds the code of `compiled.ir` to `compiled.section`, and fills in the rest.
void compileFunction(Unit &unit, Vetter &vetter, CompiledFunction &compiled);

} // namespace tenon::backend::baseline

// The expressions by which a debugger finds a variable.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

/// The place must be known.
Expression locationInFrame(Unit &unit, const VariablePlace &place);
Expression locationOfGlobal(Unit &unit, const llvm::GlobalValue &global,
                            const llvm::DIExpression &path);

} // namespace tenon::backend::baseline

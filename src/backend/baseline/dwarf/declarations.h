// The entries of functions, global variables, namespaces and imports.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

/// What a function's entry says whether or not it has code. A definition that has a declaration
/// says only what differs from that.
void addFunctionProperties(Description &description, Attributes &attributes,
                           const llvm::DISubprogram &function);
Entry parentOfFunction(Description &description, const llvm::DISubprogram &function);

/// Describes all that the unit lists, and then all that is in the queue.
void describeDeclarations(Description &description);

} // namespace tenon::backend::baseline

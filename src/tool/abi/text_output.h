// Descriptions as text.
#pragma once

#include "compare/wording.h"

#include "llvm/Support/raw_ostream.h"

namespace tenon::tool {

/// Prints what is selected.
void printDescription(llvm::raw_ostream &out, const described::Description &description);

} // namespace tenon::tool

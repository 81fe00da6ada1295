// `tenon xref`: answers questions from the cross-reference database.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Returns the exit status.
int xrefMain(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

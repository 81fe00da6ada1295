// `tenon abi`: shows and compares the binary interfaces of headers.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Returns 0, or 1 if `diff` finds a break, or 2 after an error.
int runAbiCommand(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

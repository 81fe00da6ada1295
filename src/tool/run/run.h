// `tenon run`: builds sources and runs them, or runs a finished program.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Takes the words after "run", and returns the program's exit status.
int runMain(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

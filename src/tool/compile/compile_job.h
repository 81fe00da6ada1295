// A -cc1 job: preprocesses, checks or compiles one file.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Returns the exit status. `arguments` are those after -cc1.
int runCompileJob(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

// A -cc1as job: assembles one file.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Returns the exit status. `arguments` are those after -cc1as.
int runAssembleJob(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

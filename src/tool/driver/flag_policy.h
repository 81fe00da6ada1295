// Refuses, by name, the targets, languages and flags that Tenon does not implement.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Triple;
}

namespace tenon::tool {

llvm::Error checkTarget(const llvm::Triple &triple);

/// Checks the arguments of a -cc1 or -cc1as job, that word included. By then the driver has
/// settled pairs such as -fopenmp -fno-openmp, so only flags that take effect are refused.
llvm::Error checkJobFlags(llvm::ArrayRef<const char *> job);

} // namespace tenon::tool

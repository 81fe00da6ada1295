// Refuses, by name, the languages and flags that Tenon does not implement.
#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

/// Checks the flags of a -cc1 or -cc1as job. By then the driver has settled pairs such as
/// -fopenmp -fno-openmp, so only flags that take effect are refused.
llvm::Error checkJobFlags(const llvm::opt::ArgList &flags);

/// Checks the driver's flags that reach no job.
llvm::Error checkDriverFlags(const llvm::opt::ArgList &flags);

} // namespace tenon::tool

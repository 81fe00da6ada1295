// The files that a command and its jobs name, of which no output may be an input.
#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

/// Notes the inputs that a driver's or a job's flags name, and claims the outputs. Headers are
/// noted later, as they are found.
llvm::Error noteFilesOfCommand(const llvm::opt::ArgList &flags);

/// Only claims the outputs, for a job whose inputs an earlier one may have yet to write.
llvm::Error claimNamedOutputs(const llvm::opt::ArgList &flags);

} // namespace tenon::tool

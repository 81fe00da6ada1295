// cl's flags, each of which is honoured, known to change nothing, or refused.
#pragma once

#include "tool/command/driver_line.h"

namespace tenon::tool {

/// Deals with the flags that Clang's driver would ignore, misread or warn of. Does nothing for
/// another spelling of the compiler.
llvm::Error adaptClFlags(const CommandLine &line, DriverLine &driver);

llvm::Error refuseClFlag(const ClangWords &typed);

} // namespace tenon::tool

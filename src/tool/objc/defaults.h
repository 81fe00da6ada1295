// The flags that Objective-C and blocks need, so that users need give none.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

#include <string>
#include <vector>

namespace tenon::tool {

/// For the driver: selects GCC's runtime, finds its headers and turns exceptions on. The first word
/// of `commandLine` is the program.
llvm::Error addObjectiveCDefaults(llvm::SmallVectorImpl<const char *> &commandLine,
                                  llvm::StringSaver &saver);

/// For `tenon run`: adds the runtimes that `flags` call for, and GNUstep if it is installed. The
/// first word of `command` is the subcommand.
llvm::Error addRuntimeFlags(const llvm::opt::ArgList &flags, std::vector<std::string> &command);

} // namespace tenon::tool

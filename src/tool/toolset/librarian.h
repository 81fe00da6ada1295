// `tenon lib`: static libraries and import libraries, with lib.exe's flags.
#pragma once

#include "tool/command/command_line.h"

namespace tenon::tool {

llvm::Error runLibrarian(const CommandLine &line);

} // namespace tenon::tool

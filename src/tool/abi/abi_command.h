// `tenon abi`: shows and compares the binary interfaces of headers.
#pragma once

#include "tool/command/command_line.h"

namespace tenon::tool {

/// Returns 0, or 1 if it finds a break, or 2 after an error.
int runAbiCommand(const CommandLine &line);

} // namespace tenon::tool

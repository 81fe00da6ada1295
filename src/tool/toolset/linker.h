// `tenon link`, and every link for Windows that the driver plans: the LLD in this program, with
// Tenon's defaults.
#pragma once

#include "tool/command/command_line.h"

namespace tenon::tool {

/// Returns the exit status.
int linkMain(const CommandLine &line);

} // namespace tenon::tool

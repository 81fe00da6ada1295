// `tenon mt`: merges and embeds manifests, with mt.exe's flags.
#pragma once

#include "tool/command/command_line.h"

namespace tenon::tool {

/// Returns the exit status.
int manifestToolMain(const CommandLine &line);

} // namespace tenon::tool

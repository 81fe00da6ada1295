// The defaults with which 32-bit Linux is as GCC has it.
#pragma once

#include "tool/command/driver_line.h"

namespace tenon::tool {

/// Does nothing for another target.
void addX86LinuxDefaults(const CommandLine &line, DriverLine &driver);

} // namespace tenon::tool

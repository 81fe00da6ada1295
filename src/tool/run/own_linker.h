// The copy of LLD in this program, with which `tenon run` links.
#pragma once

#include "tool/command/driver_line.h"

#include <optional>

namespace tenon::tool {

/// Has the build use it, if the command has only sources and asks nothing of the linker.
void chooseOwnLinker(const CommandLine &line, DriverLine &build);

/// If the program was started under the name of LLD's linker for Linux, links and returns the exit
/// status.
std::optional<int> linkIfNamedSo(llvm::ArrayRef<const char *> commandLine);

} // namespace tenon::tool

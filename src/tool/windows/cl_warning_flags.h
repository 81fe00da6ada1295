// Which warnings stop a compile that has cl's flags.
#pragma once

#include "tool/command/driver_line.h"

namespace tenon::tool {

/// Whether the word, without its slash, is such as `we4013` or `w14242`.
bool isAboutNumberedWarning(llvm::StringRef text);

/// A project is clean of cl's warnings, not of Clang's. So `/WX` makes errors only of those that cl
/// has too, and what is only a warning to cl is no error.
void adaptClWarnings(const CommandLine &line, DriverLine &driver);

} // namespace tenon::tool

// -stdlib=msvc: Microsoft's STL in place of libc++, with the headers that TENON_MSVC_STL names.
#pragma once

#include "tool/command/driver_line.h"

#include "llvm/Support/Error.h"

namespace tenon::tool {

bool asksForMicrosoftStl(const CommandLine &line);

/// Takes the flag away from Clang's driver, which does not know it. It is all that an SDK of the
/// user's needs, since that has the library.
llvm::Error takeMicrosoftStlFlag(const CommandLine &line, DriverLine &driver);

/// Adds the library to Tenon's sysroot, if it is asked for.
llvm::Error addMicrosoftStl(const CommandLine &line, DriverLine &driver);

} // namespace tenon::tool

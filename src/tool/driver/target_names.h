// The triples that the compiler takes, and the spelling of each that finds its libraries.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

/// Refuses a target that Tenon cannot compile and link for.
llvm::Error checkTarget(llvm::StringRef name);

/// Clang's driver looks for Debian's headers and libraries under the triple as it is typed, and
/// takes the host's where it finds none. So a short name of a Linux target is spelled out here. The
/// first word of `commandLine` is the program.
void completeTarget(llvm::SmallVectorImpl<const char *> &commandLine, llvm::StringSaver &saver);

} // namespace tenon::tool

// Takes -fsanitize=numerical over from Clang's driver, which would link LLVM's NSan.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

/// Replaces the sanitizer's flags by what the compiler and the linker need. `commandLine` begins
/// with the program's name. Other sanitizers stay, to be refused.
llvm::Error addNumericSanitizer(llvm::SmallVectorImpl<const char *> &commandLine,
                                llvm::StringSaver &saver);

} // namespace tenon::tool

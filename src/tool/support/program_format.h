// Whether a file is a finished program, and for which system.
#pragma once

#include "llvm/Support/Error.h"

namespace tenon::tool {

enum class ProgramFormat : char { NotAProgram, Native, AArch64, Windows, Windows32 };

/// Tells by the file's content. A Windows DLL, or a program for another processor, is an error.
llvm::Expected<ProgramFormat> identifyProgram(llvm::StringRef path);

/// Whether it is a linked file, be it one that cannot be run.
bool isFinishedProgram(llvm::StringRef path);

} // namespace tenon::tool

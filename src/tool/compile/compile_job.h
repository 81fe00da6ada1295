// A -cc1 job: preprocesses, checks or compiles one file.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace tenon::tool {

/// Tells a job of a file that a later job will write, and that it therefore must not read.
constexpr llvm::StringLiteral laterOutputPrefix = "-flater-output=";

/// Returns the exit status. `arguments` are those after -cc1.
int runCompileJob(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

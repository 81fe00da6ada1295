// `tenon-clang-scan-deps`: tells a build system which C++ modules a source file has.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Takes `-format=p1689 -- COMPILER FLAG...`, as CMake gives it for each C++20 source file, and
/// returns the exit status.
int scanMain(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

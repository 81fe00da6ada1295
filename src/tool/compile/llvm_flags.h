// Passes the values of -mllvm on to LLVM.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace tenon::tool {

/// Returns false after printing an error.
bool applyLLVMFlags(llvm::ArrayRef<std::string> flags);

} // namespace tenon::tool

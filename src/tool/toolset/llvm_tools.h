// Starts those of LLVM's tools that are not libraries, or that need one which every start of Tenon
// would pay for.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace tenon::tool {

/// If the tool fails, what it printed is the error's message.
llvm::Error runLlvmTool(llvm::StringRef name, llvm::ArrayRef<std::string> arguments);

} // namespace tenon::tool

// Reads the descriptions that `tenon abi show --json` has written.
#pragma once

#include "compare/description.h"

#include "llvm/Support/Error.h"

namespace tenon::tool {

/// One for each target. They are sound: each index is in range, and nothing contains itself.
llvm::Expected<std::vector<described::Description>> readBaseline(llvm::StringRef path);

} // namespace tenon::tool

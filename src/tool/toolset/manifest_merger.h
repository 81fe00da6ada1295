// Merges manifests, for `tenon mt` and for the LLD in this program.
#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace tenon::tool {

/// Adds `manifest` to `merged`, which is empty at first. Fails if it is no XML, or if they
/// conflict.
llvm::Error mergeManifest(std::string &merged, llvm::StringRef manifest);

} // namespace tenon::tool

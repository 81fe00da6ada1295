// The files that a linker's arguments name.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace tenon::tool {

struct LinkerFiles {
  /// With the libraries that a search would find.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

/// For GNU's linkers and for lld-link, whose flags do not get in each other's way here.
LinkerFiles filesOfLink(llvm::ArrayRef<const char *> words);

} // namespace tenon::tool

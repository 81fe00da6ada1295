// Finds a file as Windows would.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace tenon::tool {

/// The first regular file that `name` leads to from one of the directories, with slashes of either
/// kind and in any letter case. Empty if there is none.
std::string findInAnyCase(llvm::StringRef name, llvm::ArrayRef<std::string> directories);

} // namespace tenon::tool

// The names under which the program is a compiler.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace tenon::tool {

/// The flags that a name such as `cc`, `g++-12` or `aarch64-linux-gnu-tenon-c++` stands for.
/// Nothing if it is not a compiler's name.
std::optional<std::vector<std::string>> flagsImpliedByName(llvm::StringRef program);

} // namespace tenon::tool

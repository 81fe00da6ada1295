// A recorded command with cl's flags, as the flags of GNU's that parse its file alike.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace tenon::tool {

/// `words` begin with the compiler, or with a launcher and the compiler. Nothing if that does not
/// take cl's flags.
std::optional<std::vector<std::string>> gnuFlagsOfClCommand(llvm::ArrayRef<const char *> words);

} // namespace tenon::tool

// `tenon numeric report`.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// `arguments` are the words after "numeric".
int numericMain(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

// Conversions to __bf16.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

/// The nearest bfloat to a real or an integer, or to each element of a vector. LLVM's own
/// conversion rounds integers twice, and calls functions that Debian's libgcc does not have.
llvm::Value *roundToBFloat(Body &body, llvm::Value *value, bool isSigned);

} // namespace tenon::lower

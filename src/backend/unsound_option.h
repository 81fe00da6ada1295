// A transformation of LLVM's that Tenon turns off, since it breaks valid programs.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace tenon::backend {

/// It folds a store into an earlier and wider one, and keeps only the earlier one's type. A load of
/// the later type then seems to be unaffected by either.
constexpr llvm::StringLiteral unsoundOption = "enable-dse-partial-store-merging";

} // namespace tenon::backend

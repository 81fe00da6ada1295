// The processor that a function is compiled for.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

/// Whether the back end may use this feature in the function, by LLVM's name for it.
inline bool hasProcessorFeature(const Body &body, llvm::StringRef feature) {
  const llvm::StringRef features = body.ir.getFnAttribute("target-features").getValueAsString();
  return llvm::is_contained(llvm::split(features, ','), ("+" + feature).str());
}

} // namespace tenon::lower

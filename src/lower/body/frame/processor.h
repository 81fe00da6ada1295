// The processor that a function is compiled for.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

/// Whether the back end may use this feature in the function, by LLVM's name for it.
inline bool hasProcessorFeature(const Body &body, llvm::StringRef feature) {
  const llvm::StringRef features = body.ir.getFnAttribute("target-features").getValueAsString();
  return llvm::is_contained(llvm::split(features, ','), ("+" + feature).str());
}

/// Whether operators on this type stand for AVX10's instructions on bfloats, as in `_mm_add_pbh`.
inline bool hasBFloatOperators(const Body &body, clang::QualType type) {
  const auto *vector = type->getAs<clang::VectorType>();
  return vector && vector->getElementType()->isBFloat16Type() &&
         hasProcessorFeature(body, "avx10.2");
}

} // namespace tenon::lower

// Rewrites NEON's ways of moving numbers as the plain ones, which shadows can follow.
#pragma once

#include "llvm/IR/Function.h"

namespace tenon::numeric {

/// <arm_neon.h> passes every vector as bytes, and moves tuples of them with intrinsics.
void makeNeonMovesPlain(llvm::Function &function);

} // namespace tenon::numeric

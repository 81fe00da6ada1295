// The shadows of what only SIMD code does: intrinsics that work across lanes, or on some.
#pragma once

#include "numeric/frame.h"

namespace tenon::numeric {

/// Returns false if the callee is not such an intrinsic.
bool instrumentVectorCall(Frame &frame, llvm::CallBase &call);

} // namespace tenon::numeric

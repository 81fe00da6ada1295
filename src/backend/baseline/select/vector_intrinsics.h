// LLVM's intrinsics on vectors, and those that stand for one instruction of SSE's.
#pragma once

#include "backend/baseline/select/body.h"

#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {

/// Returns false if it knows no such intrinsic on these types.
bool selectVectorIntrinsic(Body &body, const llvm::IntrinsicInst &call);

} // namespace tenon::backend::baseline

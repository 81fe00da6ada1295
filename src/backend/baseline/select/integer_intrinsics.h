// LLVM's intrinsics on integers.
#pragma once

#include "backend/baseline/select/body.h"

#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {

/// Returns false if it knows no such intrinsic on these types.
bool selectIntegerIntrinsic(Body &body, const llvm::IntrinsicInst &call);

} // namespace tenon::backend::baseline

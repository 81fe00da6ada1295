// LLVM's intrinsics on floating-point numbers.
//
// What LLVM makes an instruction of is one here too, so that a program which links without the
// mathematics library goes on doing so.
#pragma once

#include "backend/baseline/select/body.h"

#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {

/// Returns false if it knows no such intrinsic on these types.
bool selectFloatIntrinsic(Body &body, const llvm::IntrinsicInst &call);

} // namespace tenon::backend::baseline

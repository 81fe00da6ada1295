// LLVM's intrinsics: those on memory and the stack, and the way to the others.
#pragma once

#include "backend/baseline/select/body.h"

#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {

void selectIntrinsic(Body &body, const llvm::IntrinsicInst &call);

} // namespace tenon::backend::baseline

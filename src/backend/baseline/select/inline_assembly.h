// The little inline assembly that needs no assembler: barriers, fences and breakpoints.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectInlineAssembly(Body &body, const llvm::CallInst &call);

} // namespace tenon::backend::baseline

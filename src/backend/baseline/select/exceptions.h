// The instructions by which a function takes an exception, and passes it on.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectInvoke(Body &body, const llvm::InvokeInst &invoke);
/// It must be the first code of its block, since the unwinder leaves its values in registers.
void selectLandingPad(Body &body, const llvm::LandingPadInst &pad);
void selectResume(Body &body, const llvm::ResumeInst &resume);

} // namespace tenon::backend::baseline

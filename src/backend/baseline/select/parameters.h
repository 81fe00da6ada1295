// The callee's side of a call: its parameters and its result.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

/// Nothing but the scratch registers may have been changed since the function was entered.
void receiveParameters(Body &body);
void selectReturn(Body &body, const llvm::ReturnInst &exit);
void selectVariadicStart(Body &body, const llvm::CallBase &start);

} // namespace tenon::backend::baseline

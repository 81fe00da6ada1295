// Conversions to, from and between floating-point types.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectIntegerToFloat(Body &body, const llvm::CastInst &cast);
void selectFloatToInteger(Body &body, const llvm::CastInst &cast);
void selectFloatToFloat(Body &body, const llvm::CastInst &cast);

} // namespace tenon::backend::baseline

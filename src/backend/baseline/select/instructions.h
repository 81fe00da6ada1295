// Finds the code for each kind of instruction.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

/// Returns false if that has also dealt with the rest of the block.
bool selectInstruction(Body &body, const llvm::Instruction &instruction);

} // namespace tenon::backend::baseline

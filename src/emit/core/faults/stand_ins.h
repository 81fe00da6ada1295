// Functions that each run one instruction, and the calls that take its place.
#pragma once

#include "emit/core/faults/faults.h"

namespace tenon::emit {

/// Replaces each instruction with a call, which unwinds to its pad.
void turnIntoCalls(ModuleBuilder &module, llvm::ArrayRef<Fault> faults);

/// The instruction that `call` stands in for, as its callee has it. Null for any other call.
const llvm::Instruction *instructionBehind(ModuleBuilder &module, const llvm::CallBase &call);

/// Makes an access to memory volatile, and says whether `instruction` is one.
bool makeVolatile(llvm::Instruction &instruction);

} // namespace tenon::emit

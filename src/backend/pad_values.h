// Keeps the values that pass from one Windows handler to another.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace tenon::backend {

/// LLVM 22 moves the phis of pads to memory one by one, and loses that of a `catchswitch` if it is
/// an operand of a later pad's. This puts a copy between the two, which no optimiser removes.
void separatePadValues(llvm::Function &function);

} // namespace tenon::backend

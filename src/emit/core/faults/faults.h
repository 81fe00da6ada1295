// Hardware faults as exceptions, for `__try` and for /EHa.
//
// LLVM believes that only calls unwind. It moves or drops any other instruction without a thought
// for handlers, and keeps what they need in registers that a fault destroys. So in a function with
// a handler for faults, whatever can fault becomes a call:
//
//     %x = load i32, ptr %p      =>      %x = invoke i32 @fault.load(ptr %p) to ... unwind %pad
//
// That holds outside the handler's scope too, since only a call tells the runtime that a scope has
// been left. Each callee then passes through a volatile slot, so that the optimiser neither inlines
// it nor learns that it cannot throw. The result is ordinary IR, which stays right when the linker
// optimises it again.
//
// To win back the time, a loop that lies in one scope moves to a function of its own. That needs
// no handlers, and is covered by its one call.
#pragma once

#include "emit/core/module/module_builder.h"

namespace tenon::emit {

/// Whether the processor can raise an exception in `instruction`, or in what it calls.
bool mayFault(const llvm::Instruction &instruction);

/// An instruction that may fault, and is no terminator.
struct Fault {
  llvm::Instruction *instruction = nullptr;
  /// Null if the fault leaves the function.
  llvm::BasicBlock *pad = nullptr;
  /// The funclet that it is in, or null.
  llvm::Instruction *funclet = nullptr;
  /// Its function is about to be inlined at a call that has a pad.
  bool isCoveredLater = false;
};

/// Makes these faults of a finished function unwind to their pads. They may be none, if only calls
/// that could throw anyway have pads.
void coverFaults(ModuleBuilder &module, llvm::Function &function, llvm::ArrayRef<Fault> faults);

/// Deletes dead blocks, and the personality if no pad is left: the back end would then not say
/// where the function's frame is, which its filters still ask.
void dropUnreachedHandlers(llvm::Function &function);

enum class FaultLoops : bool { StayInPlace, AreOutlined };

/// Completes the functions that were given to `coverFaults`, once their callees are defined.
void finishFaultCoverage(ModuleBuilder &module, FaultLoops loops);

} // namespace tenon::emit

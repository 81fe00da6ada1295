// Lets the exception filters of 64-bit Windows find the variables of a realigned function.
#pragma once

#include "llvm/IR/PassManager.h"

namespace tenon::backend {

/// LLVM gives a filter its parent's frame pointer, but in a function that realigns its stack it
/// measures the variables from the aligned stack pointer. Once inlining is over, this fixes that
/// alignment, so that the filter can round the frame that the system passes it in the same way.
struct FilterFramesPass : llvm::PassInfoMixin<FilterFramesPass> {
  /// The linker will optimise the module again.
  bool isBeforeLinkTime = false;

  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }
};

} // namespace tenon::backend

// Settles the stack frames of Windows functions that have handlers, once inlining is over.
#pragma once

#include "llvm/IR/PassManager.h"

namespace tenon::backend {

struct WindowsFramesPass : llvm::PassInfoMixin<WindowsFramesPass> {
  /// The linker will optimise the module again.
  bool isBeforeLinkTime = false;

  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) const;
  static bool isRequired() { return true; }
};

} // namespace tenon::backend

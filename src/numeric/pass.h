// The numerical sanitizer's pass.
#pragma once

#include "llvm/IR/PassManager.h"

namespace tenon::numeric {

/// Instruments every function but those marked `disable_sanitizer_instrumentation` or `strictfp`.
/// It belongs at the start of a pipeline, where every level of optimisation has the same
/// operations.
struct SanitizerPass : llvm::PassInfoMixin<SanitizerPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
  static bool isRequired() { return true; }
};

} // namespace tenon::numeric

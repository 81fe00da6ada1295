// Takes operations on bfloats out of the strict floating-point model.
//
// The instructions for bfloats know no environment, and LLVM crashes if asked to heed one. The
// front end cannot avoid asking, since inlining into a strict function constrains every operation.
#pragma once

#include "llvm/IR/PassManager.h"

namespace tenon::backend {

bool hasStrictBFloats(const llvm::Module &module);
void relaxStrictBFloats(llvm::Module &module);

struct RelaxStrictBFloatsPass : llvm::PassInfoMixin<RelaxStrictBFloatsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
    relaxStrictBFloats(module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace tenon::backend

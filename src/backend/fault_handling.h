// What the back end adds for functions whose handlers see hardware faults.
#pragma once

#include "backend/options.h"

#include "llvm/IR/LegacyPassManager.h"

namespace llvm {
class Function;
} // namespace llvm

namespace tenon::backend {

/// Makes direct calls again of those whose callee was hidden from the optimiser, which has
/// finished.
void revealCallees(llvm::Function &function);

/// The passes that make machine code, with one more if C++ handlers and cleanups are to see faults.
class CodePasses final : public llvm::legacy::PassManager {
public:
  explicit CodePasses(const Options &options) : isAsynchronous_(options.asynchronousExceptions) {}
  void add(llvm::Pass *pass) override;

private:
  bool isAsynchronous_;
};

} // namespace tenon::backend

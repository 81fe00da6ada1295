// Readies a module for instrumentation, without changing a single operation on numbers.
#pragma once

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace tenon::numeric {

bool shouldInstrument(const llvm::Function &function);

/// Inlines small functions and puts variables in registers, where their shadows are cheap.
void prepareModule(llvm::Module &module);

/// Whether a comparison was written in a function that computes nothing.
bool onlyRanks(const llvm::CmpInst &comparison);

} // namespace tenon::numeric

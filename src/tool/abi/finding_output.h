// The findings of comparisons as text and as SARIF.
#pragma once

#include "compare/comparison.h"

#include "llvm/Support/raw_ostream.h"

namespace tenon::tool {

/// Breaks come first, each with what it causes below it.
void printFindings(llvm::raw_ostream &out, llvm::ArrayRef<compare::Finding> findings);
void printComparison(llvm::raw_ostream &out, const compare::Comparison &comparison);
/// One result for each cause.
void writeComparisonsAsSarif(llvm::raw_ostream &out, llvm::ArrayRef<compare::Comparison> all);

} // namespace tenon::tool

// Merged findings as text, as SARIF, and as a page of annotated source.
#pragma once

#include "tool/numeric/findings.h"

namespace tenon::tool {

/// Each writes its file atomically. The path "-" means standard output.
llvm::Error writeFindingsText(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings);
llvm::Error writeFindingsSarif(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings);
llvm::Error writeFindingsPage(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings);

} // namespace tenon::tool

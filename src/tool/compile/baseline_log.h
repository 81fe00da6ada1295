// TENON_BASELINE_LOG, by which a whole build can be counted with no change to its flags or
// messages.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace clang {
class DiagnosticsEngine;
}

namespace tenon::tool {

/// Appends a line to the file that the variable names, if it names one.
void logBaselineVerdict(clang::DiagnosticsEngine &diagnostics, llvm::StringRef source,
                        llvm::StringRef verdict);

} // namespace tenon::tool

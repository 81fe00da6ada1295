// The parts of SARIF 2.1.0 that all Tenon's reports share.
#pragma once

#include "llvm/Support/JSON.h"

namespace tenon::tool {

/// A line or a column of zero is unknown.
llvm::json::Object sarifLocation(llvm::StringRef file, int64_t line, int64_t column,
                                 llvm::StringRef message);

/// A whole log, with one run of the named tool.
void writeSarifLog(llvm::raw_ostream &out, llvm::StringRef tool, llvm::json::Array results);

} // namespace tenon::tool

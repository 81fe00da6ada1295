// -fxref: records a compile's names as it goes.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace clang {
class CompilerInstance;
class FrontendAction;
} // namespace clang

namespace tenon::tool {

constexpr llvm::StringLiteral xrefFlagPrefix = "-fxref=";

/// Removes -fxref, -fxref=DB and -fno-xref, which Clang's driver does not know. Returns the flag
/// for the jobs, which has an absolute path, or nothing if the last of them is -fno-xref.
llvm::Expected<std::string> takeXrefFlags(llvm::SmallVectorImpl<const char *> &commandLine);

/// Returns `action` itself if the job does not parse a source file.
std::unique_ptr<clang::FrontendAction> withRecording(std::unique_ptr<clang::FrontendAction> action,
                                                     const clang::CompilerInstance &compiler,
                                                     llvm::StringRef database);

} // namespace tenon::tool

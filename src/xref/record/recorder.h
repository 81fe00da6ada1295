// The entry to recording: Clang's syntax tree in, rows of the database out.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace tenon::xref {

/// Records the unit when it has been parsed, unless it has an error. A failure to record is an
/// error of the compile. The compiler's input must be a file.
std::unique_ptr<clang::ASTConsumer> createRecorder(clang::CompilerInstance &compiler,
                                                   llvm::StringRef database);

} // namespace tenon::xref

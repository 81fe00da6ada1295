// The entry to lowering: Clang's AST in, an LLVM module out.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang
namespace llvm {
class Module;
}

namespace tenon::lower {

/// Returns a consumer that fills `module`, whose triple and data layout are already set. The module
/// is complete once HandleTranslationUnit returns, unless an error was reported to the compiler's
/// diagnostics.
std::unique_ptr<clang::ASTConsumer> createConsumer(clang::CompilerInstance &compiler,
                                                   llvm::Module &module);

} // namespace tenon::lower

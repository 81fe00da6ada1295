// Reports what LLVM finds wrong, or worth a remark, as Clang diagnostics at the source location.
#pragma once

#include <memory>

namespace clang {
class CompilerInstance;
}
namespace llvm {
struct DiagnosticHandler;
}

namespace tenon::tool {

/// `lowered` says that the module was made from this compiler's sources, so that each !srcloc
/// holds one of its raw source locations.
std::unique_ptr<llvm::DiagnosticHandler>
createBackendDiagnosticHandler(clang::CompilerInstance &compiler, bool lowered);

} // namespace tenon::tool

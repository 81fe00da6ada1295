// -fheader-cache: compiles a file from a precompiled form of the headers that it begins with.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace tenon::tool {

/// With this in the environment, a file's leading directives are cached at its first compile.
constexpr const char *fillVariable = "TENON_CACHE_FILL";
constexpr const char *fillAlways = "always";

/// Does a job with this compiler. The consumer, unless it is null, sees the syntax tree first.
using ExecuteJob =
    llvm::function_ref<bool(clang::CompilerInstance &, std::unique_ptr<clang::ASTConsumer>)>;

/// Does the work of `plain`, which is left untouched, by giving `execute` another compiler.
/// Returns false, having printed nothing, if the plain compile must run after all: when no entry
/// is worth having, anything fails, or the result might not be that of the plain compile.
bool compileWithHeaderCache(clang::CompilerInstance &plain, ExecuteJob execute);

} // namespace tenon::tool

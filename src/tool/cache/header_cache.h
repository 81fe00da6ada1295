// -fheader-cache: compiles a file from a precompiled form of the headers that it begins with.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class CompilerInstance;
}

namespace tenon::tool {

constexpr llvm::StringLiteral headerCacheFlag = "-fheader-cache";
constexpr llvm::StringLiteral noHeaderCacheFlag = "-fno-header-cache";

/// Does the work of `plain`, which is left untouched, by giving `execute` another compiler.
/// Returns false, having printed nothing, if the plain compile must run after all: whenever
/// anything fails, or a message would mention a header.
bool compileWithHeaderCache(clang::CompilerInstance &plain,
                            llvm::function_ref<bool(clang::CompilerInstance &)> execute);

} // namespace tenon::tool

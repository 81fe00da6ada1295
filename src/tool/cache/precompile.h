// Precompiles the directives with which a file begins.
#pragma once

#include "tool/cache/cache_store.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

/// Compiles `text` as if it were the file `name`, with the flags of `invocation`, and saves the
/// outcome under `key`. It works in a process of its own, so that neither its memory nor a failure
/// stays with this one.
void precompileIntoCache(const clang::CompilerInvocation &invocation, llvm::StringRef name,
                         llvm::StringRef text, const CacheStore &store, llvm::StringRef key);

} // namespace tenon::tool

// Precompiles a prefix into an entry of the header cache.
#pragma once

#include "tool/cache/cache_store.h"
#include "tool/cache/prefix.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

/// Compiles the prefix with the flags of `invocation`, and saves the outcome under `key`. It works
/// in a process of its own, so that neither its memory nor a failure stays with this one.
void precompileIntoCache(const clang::CompilerInvocation &invocation, const Prefix &prefix,
                         const CacheStore &store, llvm::StringRef key);

} // namespace tenon::tool

// The names under which the prefixes of one compile are cached.
#pragma once

#include "tool/cache/prefix.h"

#include "llvm/Support/BLAKE3.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

/// The file, which exists only in memory, that holds the directives while they are precompiled.
std::string standInPath(const clang::CompilerInvocation &invocation, const Prefix &prefix);

/// A key covers the prefix, this very program, the working directory, and every flag but those that
/// name the source and the outputs.
class CacheKeys {
public:
  explicit CacheKeys(const clang::CompilerInvocation &invocation);
  std::string keyOf(const Prefix &prefix) const;

private:
  const clang::CompilerInvocation &invocation_;
  llvm::BLAKE3 common_;
};

} // namespace tenon::tool

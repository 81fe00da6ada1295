// A compile that starts from an entry of the header cache.
#pragma once

#include "tool/cache/cache_entry.h"
#include "tool/cache/header_cache.h"
#include "tool/cache/prefix.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

/// Unless it is done, nothing has been printed or written.
enum class CachedOutcome : uint8_t {
  Done,
  /// The file does not begin with the shared prefix after all.
  OtherBeginning,
  /// The file has a declaration that a template would have seen, had it not been instantiated
  /// ahead. The first kind concerns only the program's own headers.
  LaterOwnDeclaration,
  LaterDeclaration,
  /// There is an error, or a message that a plain compile might word differently.
  Message
};

CachedOutcome compileFromEntry(const clang::CompilerInvocation &plain, const Prefix &prefix,
                               const CacheEntry &entry, ExecuteJob execute);

} // namespace tenon::tool

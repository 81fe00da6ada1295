// Finds the entry from which a file is best compiled, and fills one if that is likely to pay.
#pragma once

#include "tool/cache/cache_store.h"
#include "tool/cache/prefix.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

/// All that it says of the file system holds.
struct ChosenEntry {
  Prefix prefix;
  std::string key;
  std::unique_ptr<llvm::MemoryBuffer> bytes;
  CacheEntry entry;
};

/// Nothing if the file is best compiled plainly.
std::optional<ChosenEntry> chooseEntry(const CacheStore &store,
                                       const clang::CompilerInvocation &invocation);

} // namespace tenon::tool

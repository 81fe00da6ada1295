// One entry of the header cache, and its form as a file.
#pragma once

#include "tool/cache/file_facts.h"

namespace tenon::tool {

struct HeaderDependency {
  std::string name;
  bool isSystem = false;
};

struct CacheEntry {
  /// Empty if these headers cannot be precompiled faithfully, so that it is not tried each time.
  /// The bytes belong to someone else.
  llvm::StringRef precompiled;
  std::vector<FileFact> facts;
  /// As a dependency file lists them.
  std::vector<HeaderDependency> dependencies;
  /// The files that were entered, by the names that `__FILE__` gives them.
  std::vector<std::string> spellings;
};

void writeCacheEntry(const CacheEntry &entry, llvm::raw_ostream &stream);
/// Nothing if `bytes` were cut short or changed.
std::optional<CacheEntry> readCacheEntry(llvm::StringRef bytes);

} // namespace tenon::tool

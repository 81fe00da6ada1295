// One entry of the header cache, and its form as a file.
#pragma once

#include "tool/cache/file_facts.h"

#include "llvm/ADT/StringSet.h"

namespace tenon::tool {

struct HeaderDependency {
  std::string name;
  bool isSystem = false;
};

/// The declarations that the templates which were instantiated ahead could get at.
enum class Reach : char { Nothing = '0', SystemHeaders, AllHeaders };

/// What those templates relied on; see early_instantiation.h.
struct Reliance {
  Reach reach = Reach::Nothing;
  /// Each is a `lookupKey`.
  llvm::StringSet<> lookups;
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
  Reliance reliance;
};

void writeCacheEntry(const CacheEntry &entry, llvm::raw_ostream &stream);
/// Nothing if `bytes` were cut short or changed.
std::optional<CacheEntry> readCacheEntry(llvm::StringRef bytes);

} // namespace tenon::tool

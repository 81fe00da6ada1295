// One entry of the header cache, and its form as a file.
#pragma once

#include "tool/cache/file_facts.h"
#include "tool/cache/name_table.h"

#include "llvm/ADT/StringSet.h"

namespace tenon::tool {

struct HeaderDependency {
  std::string name;
  bool isSystem = false;
};

/// Where a header was entered.
struct Nesting {
  /// How many other headers were open.
  uint32_t depth = 0;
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

/// One include of a shared prefix.
struct CachedInclude {
  std::string file;
  /// See `mannerOfInclude`.
  std::string manner;
  /// How many dependencies and spellings the entry has from before it.
  uint32_t dependenciesBefore = 0;
  uint32_t spellingsBefore = 0;
};

/// Why a prefix cannot be precompiled faithfully. That is kept too, so that it is not tried again.
enum class Obstacle : char {
  None = '0',
  /// The templates that involve the program's own headers cannot be instantiated ahead.
  OwnTemplates,
  AnyTemplates,
  Headers
};

/// The bytes that an entry refers to belong to someone else.
struct CacheEntry {
  Obstacle obstacle = Obstacle::None;
  /// Empty if there is an obstacle.
  llvm::StringRef precompiled;
  std::vector<FileFact> facts;
  /// As a dependency file lists them.
  std::vector<HeaderDependency> dependencies;
  /// The files that were entered, by the names that `__FILE__` gives them.
  std::vector<std::string> spellings;
  /// One for each of those.
  std::vector<Nesting> nestings;
  Reliance reliance;
  /// The private fields that nothing has used yet, by their numbers in the precompiled header.
  std::vector<uint64_t> unusedFields;
  /// Only a shared prefix has these.
  std::vector<CachedInclude> includes;
  NameTable names;
};

void writeCacheEntry(const CacheEntry &entry, llvm::raw_ostream &stream);
/// Nothing if `bytes` were cut short or changed.
std::optional<CacheEntry> readCacheEntry(llvm::StringRef bytes);

} // namespace tenon::tool

// The directory of the header cache.
#pragma once

#include "tool/cache/cache_entry.h"

namespace tenon::tool {

/// Entries appear by a rename and never change, so they are read without locks. Each is a file that
/// is named by its key. The files whose names begin with a dot keep the cache's own notes.
class CacheStore {
public:
  /// Nothing if the user has no cache directory.
  static std::optional<CacheStore> locate();

  /// Marks the entry as just used. Null if there is none.
  std::unique_ptr<llvm::MemoryBuffer> load(llvm::StringRef key) const;
  /// Makes the directory, and says whether entries can be put in it.
  bool prepare() const;
  /// Then removes the entries that were used longest ago, down to the limit. It may fail silently.
  void save(llvm::StringRef key, const CacheEntry &entry) const;
  void discard(llvm::StringRef key) const;

  std::string pathOfNotes(llvm::StringRef name) const { return (directory + "/." + name).str(); }

  /// Unfinished entries count too.
  struct Usage {
    size_t entries = 0;
    uint64_t bytes = 0;
  };
  Usage usage() const;
  /// Removes every file of the directory.
  llvm::Error clear() const;

  std::string directory;
  uint64_t limit = 0;
};

} // namespace tenon::tool

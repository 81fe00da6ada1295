// The directory of the header cache, and the `tenon cache` command.
#pragma once

#include "tool/cache/cache_entry.h"

namespace tenon::tool {

/// Entries appear by a rename and never change, so processes share the directory without locks.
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

  /// Unfinished entries are among them. The latest to be used comes first.
  struct File {
    std::string path;
    uint64_t size;
    llvm::sys::TimePoint<> used;
  };
  std::vector<File> files() const;

  std::string directory;
  uint64_t limit = 0;
};

/// `arguments` are those after "cache".
int cacheMain(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

// What the last few hundred compiles have seen, which tells what the next ones may want.
#pragma once

#include "tool/cache/cache_store.h"

namespace tenon::tool {

/// All three are hashes.
struct Sighting {
  uint64_t subject;
  /// The path of the file that was compiled, and the state that it was in.
  uint32_t source;
  uint32_t edition;
};

/// A note that is lost or garbled costs only time, so processes share the log without locks.
std::vector<Sighting> readSightings(const CacheStore &store);
void addSightings(const CacheStore &store, llvm::ArrayRef<Sighting> sightings);

} // namespace tenon::tool

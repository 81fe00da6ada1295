// What the last few hundred compiles have seen, which tells what the next ones may want.
//
// The log is two files. Compiles append to the newer, which takes the older's place once it is
// full.
#include "tool/cache/sightings.h"

#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

constexpr llvm::StringRef newerLog = "sightings";
constexpr llvm::StringRef olderLog = "older-sightings";
constexpr off_t fullLogBytes = 256 << 10;

} // namespace

std::vector<Sighting> readSightings(const CacheStore &store) {
  std::vector<Sighting> sightings;
  for (const llvm::StringRef name : {olderLog, newerLog}) {
    const auto log = llvm::MemoryBuffer::getFile(store.pathOfNotes(name), /*IsText=*/false,
                                                 /*RequiresNullTerminator=*/false);
    const size_t count = log ? (*log)->getBufferSize() / sizeof(Sighting) : 0;
    if (count == 0)
      continue;
    sightings.resize(sightings.size() + count);
    std::memcpy(&sightings[sightings.size() - count], (*log)->getBufferStart(),
                count * sizeof(Sighting));
  }
  return sightings;
}

void addSightings(const CacheStore &store, llvm::ArrayRef<Sighting> sightings) {
  const std::string path = store.pathOfNotes(newerLog);
  const int log = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (log < 0)
    return;
  const bool isWritten = write(log, sightings.data(), sightings.size() * sizeof(Sighting)) >= 0;
  const off_t size = lseek(log, 0, SEEK_END);
  close(log);
  // After a part of a sighting, the rest would be read askew.
  if (isWritten && (size >= fullLogBytes || size % sizeof(Sighting) != 0))
    (void)llvm::sys::fs::rename(path, store.pathOfNotes(olderLog));
}

} // namespace tenon::tool

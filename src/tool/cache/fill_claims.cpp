// Keeps the compiles of a parallel build from all filling the same entry.
#include "tool/cache/fill_claims.h"

#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"

#include <chrono>
#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace tenon::tool {
namespace {

/// To wait for an entry takes about as long as to parse its headers, and no processor. The limit is
/// for a process that has been stopped.
constexpr std::chrono::seconds longestWait(4);
constexpr std::chrono::milliseconds pollingInterval(5);

struct flock lockFor(llvm::StringRef key) {
  struct flock lock = {};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  lock.l_start = off_t(llvm::xxh3_64bits(key) % INT32_MAX);
  lock.l_len = 1;
  return lock;
}

} // namespace

FillClaims::FillClaims(const CacheStore &store)
    : file_(open(store.pathOfNotes("claims").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {}

FillClaims::~FillClaims() {
  if (file_ >= 0)
    close(file_);
}

bool FillClaims::isClaimedByAnother(llvm::StringRef key) const {
  struct flock lock = lockFor(key);
  return fcntl(file_, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool FillClaims::claim(llvm::StringRef key) const {
  struct flock lock = lockFor(key);
  return fcntl(file_, F_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool FillClaims::claimInTurn(llvm::StringRef key) const {
  const llvm::TimeTraceScope timing("AwaitHeaderCache");
  const auto deadline = std::chrono::steady_clock::now() + longestWait;
  while (!claim(key)) {
    if (std::chrono::steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(pollingInterval);
  }
  return true;
}

} // namespace tenon::tool

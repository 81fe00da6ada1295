// The directory of the header cache.
#include "tool/cache/cache_store.h"

#include "base/check.h"

#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <utime.h>

namespace tenon::tool {
namespace {

constexpr uint32_t defaultCacheMebibytes = 2048;

/// LLVM prunes only the files whose names begin so.
constexpr llvm::StringRef entryPrefix = "llvmcache-";

std::string pathOfEntry(const CacheStore &store, llvm::StringRef key) {
  return (store.directory + "/" + entryPrefix + key).str();
}

std::vector<llvm::sys::fs::directory_entry> filesIn(llvm::StringRef directory) {
  std::vector<llvm::sys::fs::directory_entry> files;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator each(directory, code), end; each != end && !code;
       each.increment(code))
    files.push_back(*each);
  return files;
}

} // namespace

std::optional<CacheStore> CacheStore::locate() {
  llvm::SmallString<128> root;
  if (!llvm::sys::path::cache_directory(root) || root.empty() || llvm::sys::fs::make_absolute(root))
    return std::nullopt;
  uint32_t mebibytes = 0;
  const std::string given = llvm::sys::Process::GetEnv("TENON_CACHE_MIB").value_or("");
  if (llvm::StringRef(given).getAsInteger(10, mebibytes))
    mebibytes = defaultCacheMebibytes;
  return CacheStore{(root + "/tenon/headers").str(), uint64_t{mebibytes} << 20};
}

std::unique_ptr<llvm::MemoryBuffer> CacheStore::load(llvm::StringRef key) const {
  const std::string path = pathOfEntry(*this, key);
  auto contents =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!contents)
    return nullptr;
  utime(path.c_str(), nullptr);
  return std::move(*contents);
}

void CacheStore::discard(llvm::StringRef key) const {
  (void)llvm::sys::fs::remove(pathOfEntry(*this, key));
}

bool CacheStore::prepare() const {
  return limit != 0 &&
         !llvm::sys::fs::create_directories(directory, /*IgnoreExisting=*/true,
                                            llvm::sys::fs::owner_all) &&
         llvm::sys::fs::can_write(directory);
}

CacheStore::Usage CacheStore::usage() const {
  Usage usage;
  for (const llvm::sys::fs::directory_entry &file : filesIn(directory))
    if (const auto status = file.status();
        status && llvm::sys::path::filename(file.path()).starts_with(entryPrefix)) {
      ++usage.entries;
      usage.bytes += status->getSize();
    }
  return usage;
}

llvm::Error CacheStore::clear() const {
  for (const llvm::sys::fs::directory_entry &file : filesIn(directory))
    if (const std::error_code code = llvm::sys::fs::remove(file.path()))
      return llvm::createStringError("cannot remove '" + file.path() + "': " + code.message());
  return llvm::Error::success();
}

void CacheStore::save(llvm::StringRef key, const CacheEntry &entry) const {
  check(limit != 0, "nothing is saved in a cache of no size, which LLVM takes for unlimited");
  const std::string path = pathOfEntry(*this, key);
  llvm::Expected<llvm::sys::fs::TempFile> unfinished =
      llvm::sys::fs::TempFile::create(path + ".%%%%%%%%");
  if (!unfinished)
    return llvm::consumeError(unfinished.takeError());
  llvm::raw_fd_ostream stream(unfinished->FD, /*shouldClose=*/false);
  writeCacheEntry(entry, stream);
  stream.flush();
  llvm::consumeError(stream.has_error() ? unfinished->discard() : unfinished->keep(path));
  stream.clear_error();

  // Only the size counts, and it is looked at each time.
  llvm::pruneCache(directory, {.Interval = std::chrono::seconds(0),
                               .Expiration = std::chrono::seconds(0),
                               .MaxSizePercentageOfAvailableSpace = 0,
                               .MaxSizeBytes = limit,
                               .MaxSizeFiles = 0});
}

} // namespace tenon::tool

// The directory of the header cache.
#include "tool/cache/cache_store.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <utime.h>

namespace tenon::tool {
namespace {

constexpr uint32_t defaultCacheMebibytes = 2048;

std::string pathOfEntry(const CacheStore &store, llvm::StringRef key) {
  return (store.directory + "/" + key).str();
}

std::vector<llvm::sys::fs::directory_entry> filesIn(llvm::StringRef directory) {
  std::vector<llvm::sys::fs::directory_entry> files;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator each(directory, code), end; each != end && !code;
       each.increment(code))
    files.push_back(*each);
  return files;
}

struct StoredFile {
  std::string path;
  uint64_t size;
  llvm::sys::TimePoint<> lastUse;
};

std::vector<StoredFile> entriesOf(const CacheStore &store) {
  std::vector<StoredFile> entries;
  for (const llvm::sys::fs::directory_entry &file : filesIn(store.directory))
    if (const auto status = file.status();
        status && !llvm::sys::path::filename(file.path()).starts_with("."))
      entries.push_back({file.path(), status->getSize(), status->getLastModificationTime()});
  return entries;
}

/// LLVM's own pruning would pass over the entries that another Tenon has named differently.
void prune(const CacheStore &store) {
  std::vector<StoredFile> entries = entriesOf(store);
  llvm::sort(entries, [](const StoredFile &left, const StoredFile &right) {
    return left.lastUse > right.lastUse;
  });
  uint64_t bytes = 0;
  for (const StoredFile &entry : entries) {
    bytes += entry.size;
    if (bytes > store.limit)
      (void)llvm::sys::fs::remove(entry.path);
  }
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
  for (const StoredFile &entry : entriesOf(*this)) {
    ++usage.entries;
    usage.bytes += entry.size;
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
  prune(*this);
}

} // namespace tenon::tool

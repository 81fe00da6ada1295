// The directory of the header cache, and the `tenon cache` command.
#include "tool/cache/cache_store.h"

#include "tool/message.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <cstdlib>
#include <utime.h>

namespace tenon::tool {
namespace {

constexpr uint32_t defaultCacheMebibytes = 2048;

constexpr llvm::StringRef cacheUsage = R"(usage: tenon cache [show]
       tenon cache clear

Shows or empties the cache of headers that -fheader-cache and 'tenon run' keep.
It is in $XDG_CACHE_HOME/tenon/headers. TENON_CACHE_MIB sets its limit in MiB.
)";

void showCache(const CacheStore &store) {
  const std::vector<CacheStore::File> files = store.files();
  uint64_t size = 0;
  for (const CacheStore::File &file : files)
    size += file.size;
  llvm::outs() << llvm::formatv(
      "directory: {0}\nentries:   {1}\nsize:      {2:f1} MiB of {3} MiB\n", store.directory,
      files.size(), double(size) / (1 << 20), store.limit >> 20);
}

int clearCache(const CacheStore &store) {
  for (const CacheStore::File &file : store.files())
    if (const std::error_code code = llvm::sys::fs::remove(file.path))
      return reportError("cannot remove '" + file.path + "': " + code.message());
  return EXIT_SUCCESS;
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
  const std::string path = directory + "/" + key.str();
  auto contents = llvm::MemoryBuffer::getFile(path, false, /*RequiresNullTerminator=*/false);
  if (!contents)
    return nullptr;
  utime(path.c_str(), nullptr);
  return std::move(*contents);
}

bool CacheStore::prepare() const {
  return limit != 0 &&
         !llvm::sys::fs::create_directories(directory, true, llvm::sys::fs::owner_all) &&
         llvm::sys::fs::can_write(directory);
}

std::vector<CacheStore::File> CacheStore::files() const {
  std::vector<File> files;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator each(directory, code), end; each != end && !code;
       each.increment(code))
    if (const auto status = each->status())
      files.push_back({each->path(), status->getSize(), status->getLastModificationTime()});
  llvm::sort(files, [](const File &left, const File &right) { return left.used > right.used; });
  return files;
}

void CacheStore::save(llvm::StringRef key, const CacheEntry &entry) const {
  const std::string path = directory + "/" + key.str();
  llvm::Expected<llvm::sys::fs::TempFile> unfinished =
      llvm::sys::fs::TempFile::create(path + ".%%%%%%%%");
  if (!unfinished)
    return llvm::consumeError(unfinished.takeError());
  llvm::raw_fd_ostream stream(unfinished->FD, /*shouldClose=*/false);
  writeCacheEntry(entry, stream);
  stream.flush();
  llvm::consumeError(stream.has_error() ? unfinished->discard() : unfinished->keep(path));
  stream.clear_error();

  uint64_t size = 0;
  for (const File &file : files()) {
    size += file.size;
    if (size > limit)
      (void)llvm::sys::fs::remove(file.path);
  }
}

int cacheMain(llvm::ArrayRef<const char *> arguments) {
  const llvm::StringRef verb = arguments.empty() ? "show" : arguments.front();
  if (verb == "--help" || verb == "-h") {
    llvm::outs() << cacheUsage;
    return EXIT_SUCCESS;
  }
  if (arguments.size() > 1 || (verb != "show" && verb != "clear"))
    return reportError("'tenon cache' takes 'show' or 'clear'");
  const std::optional<CacheStore> store = CacheStore::locate();
  if (!store)
    return reportError("there is no directory for the cache: set XDG_CACHE_HOME");
  if (verb == "clear")
    return clearCache(*store);
  showCache(*store);
  return EXIT_SUCCESS;
}

} // namespace tenon::tool

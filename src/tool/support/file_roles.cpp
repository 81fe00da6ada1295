// Keeps a command from writing over a file that it reads.
#include "tool/support/file_roles.h"

#include "tool/support/header_errata.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/ErrorHandling.h"

#include <mutex>
#include <unistd.h>

namespace tenon::tool {
namespace {

using FileIdentity = llvm::sys::fs::UniqueID;

/// Nothing unless it is a regular file. "-" is standard input.
std::optional<FileIdentity> identityOf(const std::string &path) {
  namespace fs = llvm::sys::fs;
  fs::file_status status;
  if ((path == "-" ? fs::status(STDIN_FILENO, status) : fs::status(path, status)) ||
      !fs::is_regular_file(status))
    return std::nullopt;
  return status.getUniqueID();
}

class FileSet {
public:
  void add(FileIdentity identity, std::string path) {
    const std::scoped_lock guard(lock_);
    paths_[identity] = std::move(path);
  }

  /// Once a file has been replaced, another may get its identity. So the path is asked again.
  std::optional<std::string> pathOf(FileIdentity identity) {
    const std::scoped_lock guard(lock_);
    const auto found = paths_.find(identity);
    if (found == paths_.end() || identityOf(found->second) != identity)
      return std::nullopt;
    return found->second;
  }

private:
  std::mutex lock_;
  llvm::DenseMap<FileIdentity, std::string> paths_;
};

FileSet notedInputs;
FileSet claimedOutputs;

std::string describeClash(const llvm::Twine &output, const llvm::Twine &input) {
  return ("the output '" + output + "' would overwrite the input '" + input + "'").str();
}

void noteInputFile(FileIdentity identity, std::string path) {
  if (const std::optional<std::string> output = claimedOutputs.pathOf(identity))
    llvm::reportFatalUsageError(llvm::Twine(describeClash(*output, path)));
  notedInputs.add(identity, std::move(path));
}

class NotingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  /// The sources of a precompiled header are only asked about.
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override {
    return note(ProxyFileSystem::status(path), path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (file)
      (void)note((*file)->status(), path);
    return file;
  }

private:
  /// The file system may have a working directory of its own.
  llvm::ErrorOr<llvm::vfs::Status> note(llvm::ErrorOr<llvm::vfs::Status> status,
                                        const llvm::Twine &path) const {
    if (!status || !status->isRegularFile())
      return status;
    llvm::SmallString<256> whole;
    path.toVector(whole);
    if (!makeAbsolute(whole))
      noteInputFile(status->getUniqueID(), std::string(whole));
    return status;
  }
};

} // namespace

llvm::Error claimOutput(const llvm::Twine &path) {
  const std::string name = path.str();
  const std::optional<FileIdentity> identity = name == "-" ? std::nullopt : identityOf(name);
  if (!identity)
    return llvm::Error::success();
  if (const std::optional<std::string> input = notedInputs.pathOf(*identity))
    return llvm::createStringError(describeClash(name, *input));
  claimedOutputs.add(*identity, name);
  return llvm::Error::success();
}

void noteInput(const llvm::Twine &path) {
  if (const std::optional<FileIdentity> identity = identityOf(path.str()))
    noteInputFile(*identity, path.str());
}

bool isNotedInput(const llvm::Twine &path) {
  const std::optional<FileIdentity> identity = identityOf(path.str());
  return identity && notedInputs.pathOf(*identity);
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
notingInputs(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  return llvm::makeIntrusiveRefCnt<NotingFileSystem>(withHeaderErrata(std::move(files)));
}

} // namespace tenon::tool

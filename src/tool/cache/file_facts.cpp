// What a compile learned from the file system, and whether that is still so.
#include "tool/cache/file_facts.h"

#include "base/check.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

namespace vfs = llvm::vfs;

/// Hands over the very bytes that were hashed.
class HashedFile final : public vfs::File {
public:
  HashedFile(vfs::Status status, std::unique_ptr<llvm::MemoryBuffer> contents)
      : status_(std::move(status)), contents_(std::move(contents)) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &, int64_t, bool,
                                                               bool) override {
    check(contents_ != nullptr, "a file is read once for each time that it is opened");
    return std::move(contents_);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status status_;
  std::unique_ptr<llvm::MemoryBuffer> contents_;
};

class RenamingFileSystem final : public vfs::ProxyFileSystem {
public:
  explicit RenamingFileSystem(llvm::ArrayRef<std::string> names) : ProxyFileSystem(notingInputs()) {
    llvm::SmallString<256> directory;
    if (llvm::sys::fs::current_path(directory))
      return;
    for (const std::string &name : names) {
      llvm::SmallString<256> stored(name);
      llvm::sys::path::make_absolute(directory, stored);
      llvm::sys::path::remove_dots(stored);
      if (stored != name)
        spellings_[stored] = name;
    }
  }

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
    llvm::ErrorOr<vfs::Status> status = ProxyFileSystem::status(path);
    const auto spelling = spellings_.find(path.str());
    if (!status || spelling == spellings_.end())
      return status;
    vfs::Status renamed = vfs::Status::copyWithNewName(*status, spelling->second);
    renamed.ExposesExternalVFSPath = true;
    return renamed;
  }

private:
  llvm::StringMap<std::string> spellings_;
};

} // namespace

llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> readRegularFile(const llvm::Twine &path,
                                                                   size_t size) {
  const int file = open(path.str().c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return llvm::errnoAsErrorCode();
  const llvm::scope_exit closes([&] { close(file); });
  return llvm::MemoryBuffer::getOpenFile(file, path, size, /*RequiresNullTerminator=*/true,
                                         /*IsVolatile=*/true);
}

std::string RecordingFileSystem::describe(const llvm::ErrorOr<vfs::Status> &status) {
  if (!status)
    return "error " + llvm::itostr(status.getError().value());
  if (status->isDirectory())
    return "directory";
  isFaithful_ &= status->isRegularFile();
  const auto identity = identities_.try_emplace(status->getUniqueID(), identities_.size()).first;
  return "file " + llvm::utostr(identity->second);
}

void RecordingFileSystem::note(FileFact fact) {
  const auto [known, isNew] = answers_[fact.wasRead].try_emplace(fact.path, fact.answer);
  isFaithful_ &= known->second == fact.answer;
  if (isNew)
    facts_.push_back(std::move(fact));
}

llvm::ErrorOr<vfs::Status> RecordingFileSystem::status(const llvm::Twine &path) {
  llvm::ErrorOr<vfs::Status> status = ProxyFileSystem::status(path);
  note({.path = path.str(), .answer = describe(status), .wasRead = false});
  return status;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const llvm::Twine &path) {
  // Opening a pipe would take what the real compile needs.
  llvm::ErrorOr<vfs::Status> status = ProxyFileSystem::status(path);
  std::string answer = describe(status);
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> contents =
      status ? std::make_error_code(std::errc::is_a_directory) : status.getError();
  if (status && status->isRegularFile()) {
    contents = readRegularFile(path, status->getSize());
    answer += contents ? " " + llvm::utohexstr(llvm::xxh3_64bits((*contents)->getBuffer()))
                       : " unreadable";
  }
  note({.path = path.str(), .answer = answer, .wasRead = true});
  if (!contents)
    return contents.getError();
  return std::make_unique<HashedFile>(*status, std::move(*contents));
}

vfs::directory_iterator RecordingFileSystem::dir_begin(const llvm::Twine &path,
                                                       std::error_code &code) {
  isFaithful_ = false;
  return ProxyFileSystem::dir_begin(path, code);
}

bool factsStillHold(llvm::ArrayRef<FileFact> facts) {
  RecordingFileSystem now;
  for (const auto [index, fact] : llvm::enumerate(facts)) {
    if (fact.wasRead)
      (void)now.openFileForRead(fact.path);
    else
      (void)now.status(fact.path);
    if (now.facts().size() != index + 1 || now.facts().back().answer != fact.answer)
      return false;
  }
  return true;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> withNamesAsSpelled(llvm::ArrayRef<std::string> names) {
  return llvm::makeIntrusiveRefCnt<RenamingFileSystem>(names);
}

} // namespace tenon::tool

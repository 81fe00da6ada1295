// What a compile learned from the file system, and whether that is still so.
#pragma once

#include "tool/support/file_roles.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace tenon::tool {

/// The answer to one question. That a path was missing matters as much as what a file held.
struct FileFact {
  std::string path;
  std::string answer;
  /// The answer covers the file's contents.
  bool wasRead = false;
};

/// The first `size` bytes, and a null character. It makes fewer system calls than a `vfs::File`.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> readRegularFile(const llvm::Twine &path,
                                                                   size_t size);

/// The real file system, with a record of all that it is asked.
class RecordingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem() : ProxyFileSystem(notingInputs()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  bool exists(const llvm::Twine &path) override { return bool(status(path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &path, std::error_code &code) override;

  const std::vector<FileFact> &facts() const { return facts_; }
  /// False if something was learned that the facts do not capture, or changed meanwhile.
  bool isFaithful() const { return isFaithful_; }

private:
  void note(FileFact fact);
  std::string describe(const llvm::ErrorOr<llvm::vfs::Status> &status);

  std::vector<FileFact> facts_;
  llvm::StringMap<std::string> answers_[2];
  /// Numbers the files, since `#pragma once` asks whether two paths lead to the same one.
  llvm::DenseMap<llvm::sys::fs::UniqueID, unsigned> identities_;
  bool isFaithful_ = true;
};

/// Asks every question again. Sizes and times are not trusted: files are read and hashed.
bool factsStillHold(llvm::ArrayRef<FileFact> facts);

/// The real file system, except that the files that were read keep the names they were found by.
/// A precompiled header makes names absolute, which `__FILE__` and debug information would show.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withNamesAsSpelled(llvm::ArrayRef<std::string> names);

} // namespace tenon::tool

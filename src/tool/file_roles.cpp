// Keeps a command from writing over a file that it reads.
#include "tool/file_roles.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/ErrorHandling.h"

#include <mutex>
#include <unistd.h>

namespace tenon::tool {
namespace {

using FileIdentity = llvm::sys::fs::UniqueID;

struct FileRoles {
  std::mutex lock;
  llvm::DenseMap<FileIdentity, std::string> inputs;
  llvm::DenseMap<FileIdentity, std::string> outputs;
};

FileRoles &fileRoles() {
  static FileRoles roles;
  return roles;
}

/// `file` is a path or a descriptor. Nothing unless it is a regular file.
std::optional<FileIdentity> identityOf(const auto &file) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(file, status) || !llvm::sys::fs::is_regular_file(status))
    return std::nullopt;
  return status.getUniqueID();
}

std::string describeClash(const llvm::Twine &output, const llvm::Twine &input) {
  return ("the output '" + output + "' would overwrite the input '" + input + "'").str();
}

void noteInputFile(FileIdentity identity, const llvm::Twine &path) {
  FileRoles &roles = fileRoles();
  const std::scoped_lock guard(roles.lock);
  const auto output = roles.outputs.find(identity);
  // Once an earlier job has replaced its output, another file may have the old identity.
  if (output != roles.outputs.end() && identityOf(output->second) == identity)
    llvm::reportFatalUsageError(llvm::Twine(describeClash(output->second, path)));
  roles.inputs.try_emplace(identity, path.str());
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
  static llvm::ErrorOr<llvm::vfs::Status> note(llvm::ErrorOr<llvm::vfs::Status> status,
                                               const llvm::Twine &path) {
    if (status && status->isRegularFile())
      noteInputFile(status->getUniqueID(), path);
    return status;
  }
};

} // namespace

llvm::Error claimOutput(const llvm::Twine &path) {
  const std::string name = path.str();
  const std::optional<FileIdentity> identity = name == "-" ? std::nullopt : identityOf(name);
  if (!identity)
    return llvm::Error::success();
  FileRoles &roles = fileRoles();
  const std::scoped_lock guard(roles.lock);
  if (const auto input = roles.inputs.find(*identity); input != roles.inputs.end())
    return llvm::createStringError(describeClash(name, input->second));
  roles.outputs[*identity] = name;
  return llvm::Error::success();
}

void noteInput(const llvm::Twine &path) {
  const std::string name = path.str();
  if (const std::optional<FileIdentity> identity =
          name == "-" ? identityOf(STDIN_FILENO) : identityOf(name))
    noteInputFile(*identity, name);
}

bool isNotedInput(const llvm::Twine &path) {
  const std::optional<FileIdentity> identity = identityOf(path);
  const std::scoped_lock guard(fileRoles().lock);
  return identity && fileRoles().inputs.contains(*identity);
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
notingInputs(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  return llvm::makeIntrusiveRefCnt<NotingFileSystem>(std::move(files));
}

} // namespace tenon::tool

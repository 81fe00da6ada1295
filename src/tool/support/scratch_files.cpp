// Temporary files that carry data from one tool to the next.
#include "tool/support/scratch_files.h"

#include "tool/support/output_files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"

namespace tenon::tool {

ScratchFiles::~ScratchFiles() {
  for (const std::string &path : paths_) {
    (void)llvm::sys::fs::remove(path);
    llvm::sys::DontRemoveFileOnSignal(path);
  }
}

llvm::Expected<std::string> ScratchFiles::create(llvm::StringRef suffix, llvm::StringRef contents) {
  llvm::SmallString<128> path;
  if (const std::error_code code = llvm::sys::fs::createTemporaryFile("tenon", suffix, path))
    return llvm::createStringError("cannot make a temporary file: " + code.message());
  llvm::sys::RemoveFileOnSignal(path);
  paths_.emplace_back(path);
  if (!contents.empty())
    if (llvm::Error error = writeWholeFile(path, contents))
      return error;
  return paths_.back();
}

llvm::Expected<std::string> readWholeFile(llvm::StringRef path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  return (*file)->getBuffer().str();
}

} // namespace tenon::tool

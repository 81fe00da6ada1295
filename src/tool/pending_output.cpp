// A file that takes its name only when it is complete.
#include "tool/pending_output.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

namespace tenon::tool {

PendingOutput::PendingOutput(std::string &path) : final_(path) {
  namespace fs = llvm::sys::fs;
  if (path.empty() || path == "-")
    return;
  const llvm::StringRef parent = llvm::sys::path::parent_path(path);
  const std::string directory = parent.empty() ? "." : parent.str();
  // /dev/stdout and its like may lead to a regular file.
  if (llvm::is_contained({"/dev", "/dev/fd", "/proc/self/fd"}, parent) ||
      (fs::exists(path) && !fs::is_regular_file(path)) || !fs::can_write(directory))
    return;
  llvm::SmallString<32> name;
  fs::createUniquePath("tenon-%%%%%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  path = temporary_ = (directory + "/" + name).str();
  llvm::sys::RemoveFileOnSignal(temporary_);
}

void PendingOutput::discard() {
  if (temporary_.empty())
    return;
  (void)llvm::sys::fs::remove(temporary_);
  llvm::sys::DontRemoveFileOnSignal(std::exchange(temporary_, {}));
}

llvm::Error PendingOutput::keep() {
  if (temporary_.empty() || !llvm::sys::fs::exists(temporary_))
    return llvm::Error::success();
  if (const std::error_code code = llvm::sys::fs::rename(temporary_, final_))
    return llvm::createFileError(final_, code);
  return llvm::Error::success();
}

} // namespace tenon::tool

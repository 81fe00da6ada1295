// A file that takes its name only when it is complete.
#include "tool/pending_output.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <filesystem>

namespace tenon::tool {
namespace {

/// /dev/stdout and its like may lead to a regular file.
bool isInDeviceDirectory(llvm::StringRef path) {
  return llvm::is_contained({"/dev", "/dev/fd", "/proc/self/fd"},
                            llvm::sys::path::parent_path(path));
}

/// The name at the end of a chain of symbolic links, which need not exist. In a loop it is a link.
std::string endOfLinks(llvm::StringRef path) {
  constexpr int longestChain = 40;
  std::filesystem::path end = path.str();
  for (int count = 0; count < longestChain && !isInDeviceDirectory(end.native()); ++count) {
    std::error_code isNoLink;
    const std::filesystem::path next = std::filesystem::read_symlink(end, isNoLink);
    if (isNoLink)
      break;
    end = end.parent_path() / next;
  }
  return end;
}

} // namespace

bool isStream(llvm::StringRef path) {
  namespace fs = llvm::sys::fs;
  return path == "-" || isInDeviceDirectory(endOfLinks(path)) ||
         (fs::exists(path) && !fs::is_regular_file(path));
}

PendingOutput::PendingOutput(std::string &path, AtLink atLink) {
  namespace fs = llvm::sys::fs;
  if (path.empty() || isStream(path))
    return;
  final_ = atLink == AtLink::Follow ? endOfLinks(path) : path;
  const llvm::StringRef parent = llvm::sys::path::parent_path(final_);
  const std::string directory = parent.empty() ? "." : parent.str();
  if (!fs::can_write(directory) || (atLink == AtLink::Follow && fs::is_symlink_file(final_)))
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

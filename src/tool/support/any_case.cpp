// Finds a file as Windows would.
#include "tool/support/any_case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

/// The entry of `directory` with this name in any letter case, or else the name as it is.
std::string entryOf(const std::string &directory, llvm::StringRef name) {
  std::string exact = (directory + "/" + name).str();
  if (llvm::sys::fs::exists(exact))
    return exact;
  std::error_code failure;
  for (llvm::sys::fs::directory_iterator entry(directory + "/", failure), end;
       !failure && entry != end; entry.increment(failure))
    if (llvm::sys::path::filename(entry->path()).equals_insensitive(name))
      return entry->path();
  return exact;
}

} // namespace

std::string findInAnyCase(llvm::StringRef name, llvm::ArrayRef<std::string> directories) {
  llvm::SmallVector<llvm::StringRef> steps;
  llvm::SplitString(name, steps, "/\\");
  const std::string root;
  for (std::string path : name.starts_with("/") ? llvm::ArrayRef(root) : directories) {
    for (const llvm::StringRef step : steps)
      path = entryOf(path, step);
    if (llvm::sys::fs::is_regular_file(path))
      return path;
  }
  return {};
}

} // namespace tenon::tool

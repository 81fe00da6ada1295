// Keeps a comparison from taking one side's header for the other's too.
#include "tool/abi/shared_files.h"

#include "lower/describe/header_files.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

using Trees = std::array<llvm::StringRef, 2>;

/// The directories of the two operands, and their parents as far as those differ but lead down by
/// the same names: `v1` and `v2` for `v1/include/api.h` and `v2/include/api.h`.
llvm::SmallVector<Trees> treesOf(Trees trees) {
  using llvm::sys::path::filename;
  using llvm::sys::path::parent_path;
  for (llvm::StringRef &tree : trees)
    if (!llvm::sys::fs::is_directory(tree))
      tree = parent_path(tree);
  llvm::SmallVector<Trees> all{trees};
  while (trees[0] != trees[1] && filename(trees[0]) == filename(trees[1])) {
    trees = {parent_path(trees[0]), parent_path(trees[1])};
    all.push_back(trees);
  }
  return all;
}

/// A tree such as /usr/include holds other libraries too. So a system header counts only if the
/// other tree has a file of its own in that place.
bool isOfTree(const FileRead &file, llvm::StringRef tree, llvm::StringRef other) {
  if (!lower::isWithin(file.realPath, tree))
    return false;
  const std::string counterpart =
      (other + llvm::StringRef(file.realPath).drop_front(tree.size())).str();
  return !file.isSystem || (llvm::sys::fs::exists(counterpart) &&
                            !llvm::sys::fs::equivalent(counterpart, file.realPath));
}

} // namespace

llvm::Error checkSideReadsItsOwn(llvm::StringRef path, llvm::ArrayRef<FileRead> files) {
  const std::string operand = realPathOf(path);
  const llvm::StringRef directory =
      llvm::sys::fs::is_directory(operand) ? operand : llvm::sys::path::parent_path(operand);
  llvm::StringSet<> read;
  for (const FileRead &file : files)
    read.insert(file.realPath);
  for (const FileRead &file : files) {
    // A plain name, such as <time.h>, may well be both the system's and the library's.
    if (file.includedAs.empty() ||
        (file.isSystem && !llvm::StringRef(file.includedAs).contains('/')))
      continue;
    for (llvm::StringRef root = directory; !root.empty(); root = llvm::sys::path::parent_path(root))
      if (const std::string own = realPathOf((root + "/" + file.includedAs).str());
          !own.empty() && !read.contains(own) && lower::isWithin(own, directory) &&
          !lower::isWithin(file.realPath, directory))
        return llvm::createStringError(path + " gets " + file.includedAs + " from " +
                                       file.realPath + ", and not its own " + own + ": put " +
                                       root + " first on its include path");
  }
  return llvm::Error::success();
}

llvm::Error checkSidesAreApart(llvm::StringRef oldPath, llvm::ArrayRef<FileRead> oldFiles,
                               llvm::StringRef newPath, llvm::ArrayRef<FileRead> newFiles) {
  const std::array operands{realPathOf(oldPath), realPathOf(newPath)};
  if (operands[0] == operands[1])
    return llvm::Error::success();
  const llvm::SmallVector<Trees> levels = treesOf({operands[0], operands[1]});
  llvm::StringMap<bool> isSystemToOld;
  for (const FileRead &file : oldFiles)
    isSystemToOld.try_emplace(file.realPath, file.isSystem);
  for (FileRead file : newFiles) {
    const auto found = isSystemToOld.find(file.realPath);
    if (found == isSystemToOld.end())
      continue;
    file.isSystem &= found->second;
    for (const auto &[first, second] : levels)
      if (isOfTree(file, first, second) || isOfTree(file, second, first))
        return llvm::createStringError(
            "both sides read " + file.realPath +
            ", so a change to it would go unseen. Keep each "
            "version's headers in a directory of its own, and give each side its include path with "
            "--old-flags and --new-flags. Name another library's headers with -isystem");
  }
  return llvm::Error::success();
}

} // namespace tenon::tool

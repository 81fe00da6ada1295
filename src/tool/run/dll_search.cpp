// Where a Windows program finds its DLLs.
#include "tool/run/dll_search.h"

#include "tool/command/microsoft_words.h"
#include "tool/support/any_case.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

bool holdsWindowsImage(llvm::StringRef directory) {
  std::error_code failure;
  for (llvm::sys::fs::directory_iterator entry(directory, failure), end; !failure && entry != end;
       entry.increment(failure))
    if (const llvm::StringRef path = entry->path();
        path.ends_with_insensitive(".dll") || path.ends_with_insensitive(".exe"))
      return true;
  return false;
}

std::vector<std::string> dllsImportedBy(llvm::StringRef path) {
  const auto file = llvm::expectedToOptional(llvm::object::createBinary(path));
  const auto *image =
      file ? llvm::dyn_cast<llvm::object::COFFObjectFile>(file->getBinary()) : nullptr;
  std::vector<std::string> names;
  if (!image)
    return names;
  for (const llvm::object::ImportDirectoryEntryRef &entry : image->import_directories())
    if (llvm::StringRef name; !llvm::errorToBool(entry.getName(name)))
      names.push_back(name.str());
  return names;
}

} // namespace

void extendWinePath(WindowsMachine machine) {
  std::string list = llvm::sys::Process::GetEnv("WINEPATH").value_or("");
  const auto add = [&](llvm::StringRef directory) {
    llvm::SmallString<128> whole(directory);
    (void)llvm::sys::fs::make_absolute(whole);
    std::ranges::replace(whole, '/', '\\');
    list += ((list.empty() ? "Z:" : ";Z:") + whole).str();
  };
  // A project that is written for Windows joins its directories with semicolons.
  const std::string path = llvm::sys::Process::GetEnv("PATH").value_or("");
  llvm::SmallVector<llvm::StringRef> directories;
  llvm::SplitString(path, directories, ":;");
  for (const llvm::StringRef directory : directories)
    if (holdsWindowsImage(directory))
      add(directory);
  add(supportPath(machine == WindowsMachine::X86 ? "wine/i686" : "wine/x86_64"));
  setenv("WINEPATH", list.c_str(), /*replace=*/1);
}

void explainMissingDlls(llvm::StringRef program, const std::string &system) {
  std::vector<std::string> directories{llvm::sys::path::parent_path(program).str(), system, "."};
  for (llvm::StringRef directory : directoriesInVariable("WINEPATH")) {
    directory.consume_front_insensitive("Z:");
    directories.push_back(directory.str());
  }
  llvm::StringSet<> seen;
  for (std::vector<std::string> images{program.str()}; !images.empty();) {
    const std::vector<std::string> names = dllsImportedBy(images.back());
    images.pop_back();
    for (const llvm::StringRef name : names) {
      // The loader maps the names of API sets to other DLLs.
      if (!seen.insert(name.lower()).second || name.starts_with_insensitive("api-ms-"))
        continue;
      const std::string path = findInAnyCase(name, directories);
      if (path.empty())
        reportNote("put " + name +
                   " beside the program, or name its directory in PATH or WINEPATH");
      else if (!llvm::StringRef(path).starts_with(system))
        images.push_back(path);
    }
  }
}

} // namespace tenon::tool

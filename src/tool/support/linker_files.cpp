// The files that a linker's arguments name.
#include "tool/support/linker_files.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

enum class ValueRole { Unknown, Input, Output, Directory, Library, Name };

/// What the value of a flag is. A name may well be that of the output, as `-soname`'s is.
ValueRole roleOfGnuValue(llvm::StringRef flag) {
  return llvm::StringSwitch<ValueRole>(flag)
      .Cases({"T", "script", "version-script", "dynamic-list", "retain-symbols-file",
              "just-symbols", "symbol-ordering-file", "export-dynamic-symbol-list"},
             ValueRole::Input)
      .Cases({"o", "output", "Map", "dependency-file", "out-implib"}, ValueRole::Output)
      .Cases({"L", "library-path"}, ValueRole::Directory)
      .Cases({"l", "library"}, ValueRole::Library)
      .Cases({"soname",
              "h",
              "e",
              "entry",
              "u",
              "undefined",
              "require-defined",
              "y",
              "trace-symbol",
              "wrap",
              "init",
              "fini",
              "F",
              "filter",
              "f",
              "auxiliary",
              "exclude-libs",
              "export-dynamic-symbol",
              "z",
              "m",
              "dynamic-linker"},
             ValueRole::Name)
      .Default(ValueRole::Unknown);
}

ValueRole roleOfLinkValue(llvm::StringRef flag) {
  return llvm::StringSwitch<ValueRole>(flag)
      .CasesLower({"def", "natvis", "manifestinput", "stub"}, ValueRole::Input)
      .CasesLower({"out", "pdb", "implib", "map", "lldmap", "manifestfile"}, ValueRole::Output)
      .CaseLower("libpath", ValueRole::Directory)
      .CasesLower({"wholearchive", "defaultlib"}, ValueRole::Library)
      .Default(ValueRole::Unknown);
}

/// Takes one flag and its value, or one operand, from `words`.
std::pair<ValueRole, llvm::StringRef> takeLinkerArgument(llvm::ArrayRef<const char *> &words) {
  const llvm::StringRef word = words.consume_front();
  if (word.starts_with("-") || word.starts_with("/"))
    if (const auto [flag, value] = word.drop_front().split(':');
        !value.empty() && roleOfLinkValue(flag) != ValueRole::Unknown)
      return {roleOfLinkValue(flag), value};
  if (!word.starts_with("-"))
    return {word.ends_with_insensitive(".lib") ? ValueRole::Library : ValueRole::Input, word};
  const auto [flag, value] = word.ltrim('-').split('=');
  if (const ValueRole role = roleOfGnuValue(flag); role != ValueRole::Unknown)
    return {role, value.empty() && !words.empty() ? words.consume_front() : value};
  if (llvm::is_contained({"l", "L", "T", "o"}, word.substr(1, 1)))
    return {roleOfGnuValue(word.substr(1, 1)), word.substr(2)};
  return {ValueRole::Unknown, word};
}

enum class LibraryKinds { SharedOrArchive, ArchiveOnly };

struct Library {
  llvm::StringRef name;
  LibraryKinds kinds;
};

/// What the libraries after `flag` may be, if it says.
std::optional<LibraryKinds> kindsAskedBy(llvm::StringRef flag) {
  return llvm::StringSwitch<std::optional<LibraryKinds>>(flag.ltrim('-'))
      .Cases({"Bstatic", "static", "dn", "non_shared"}, LibraryKinds::ArchiveOnly)
      .Cases({"Bdynamic", "dy", "call_shared"}, LibraryKinds::SharedOrArchive)
      .Default(std::nullopt);
}

/// Empty if it is in none of the directories.
std::string findLibrary(Library library, llvm::ArrayRef<llvm::StringRef> directories) {
  llvm::StringRef name = library.name;
  const bool isPath = name.contains('/') || name.ends_with_insensitive(".lib");
  if (isPath && llvm::sys::fs::exists(name))
    return name.str();
  std::vector<std::string> names{("lib" + name + ".so").str(), ("lib" + name + ".a").str()};
  if (library.kinds == LibraryKinds::ArchiveOnly)
    names.erase(names.begin());
  if (name.consume_front(":") || isPath)
    names = {name.str()};
  for (const llvm::StringRef directory : directories)
    for (const std::string &each : names)
      if (std::string path = (directory + "/" + each).str(); llvm::sys::fs::exists(path))
        return path;
  return {};
}

} // namespace

LinkerFiles filesOfLink(llvm::ArrayRef<const char *> words) {
  LinkerFiles files;
  std::vector<llvm::StringRef> directories;
  std::vector<Library> libraries;
  std::vector<LibraryKinds> kinds{LibraryKinds::SharedOrArchive};
  while (!words.empty()) {
    const auto [role, value] = takeLinkerArgument(words);
    if (role == ValueRole::Input || role == ValueRole::Output)
      (role == ValueRole::Input ? files.inputs : files.outputs).push_back(value.str());
    else if (role == ValueRole::Directory)
      directories.push_back(value);
    else if (role == ValueRole::Library)
      libraries.push_back({value, kinds.back()});
    else if (value.ltrim('-') == "push-state")
      kinds.push_back(kinds.back());
    else if (value.ltrim('-') == "pop-state" && kinds.size() > 1)
      kinds.pop_back();
    else if (role == ValueRole::Unknown)
      kinds.back() = kindsAskedBy(value).value_or(kinds.back());
  }
  for (const Library library : libraries)
    files.inputs.push_back(findLibrary(library, directories));
  return files;
}

} // namespace tenon::tool

// Files of exports (.def).
#include "tool/toolset/module_definition.h"

#include "tool/support/file_roles.h"
#include "tool/toolset/text_files.h"

#include "llvm/ADT/StringExtras.h"

namespace tenon::tool {
namespace {

/// From such as `.shared READ WRITE SHARED`.
std::string sectionFlagFor(llvm::ArrayRef<llvm::StringRef> words) {
  std::string flag = "/section:" + words.front().trim('"').str() + ",";
  for (const llvm::StringRef access : {"EXECUTE", "READ", "SHARED", "WRITE"})
    if (llvm::is_contained(words, access))
      flag += access.front();
  return flag;
}

} // namespace

llvm::Expected<PlainDefinitions> readPlainDefinitions(llvm::StringRef path) {
  llvm::Expected<std::string> text = readTextFile(path);
  if (!text)
    return text.takeError();
  noteInput(path);
  PlainDefinitions plain;
  llvm::StringRef statement;
  for (llvm::StringRef rest = *text; !rest.empty();) {
    const llvm::StringRef line = rest.take_front(rest.split('\n').first.size() + 1);
    rest = rest.substr(line.size());
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line.split(';').first, words);
    const bool startsStatement =
        !words.empty() &&
        llvm::is_contained({"DESCRIPTION", "EXPORTS", "HEAPSIZE", "LIBRARY", "NAME", "SECTIONS",
                            "SEGMENTS", "STACKSIZE", "VERSION"},
                           words.front());
    if (startsStatement)
      statement = words.front();
    const bool isSection = statement == "SECTIONS" || statement == "SEGMENTS";
    if (isSection && words.size() > startsStatement)
      plain.sectionFlags.push_back(
          sectionFlagFor(llvm::ArrayRef(words).drop_front(startsStatement)));
    plain.text += isSection || statement == "DESCRIPTION" ? "\n" : line;
  }
  return plain;
}

llvm::Expected<llvm::object::COFFModuleDefinition> readModuleDefinition(llvm::StringRef path,
                                                                        Machine machine) {
  llvm::Expected<PlainDefinitions> plain = readPlainDefinitions(path);
  if (!plain)
    return plain.takeError();
  auto definition = llvm::object::parseCOFFModuleDefinition({plain->text, path}, machine);
  if (!definition)
    return llvm::createFileError(path, definition.takeError());
  return definition;
}

} // namespace tenon::tool

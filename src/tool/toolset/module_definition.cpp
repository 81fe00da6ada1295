// Files of exports (.def).
#include "tool/toolset/module_definition.h"

#include "tool/support/file_roles.h"
#include "tool/toolset/text_files.h"

namespace tenon::tool {

llvm::Expected<llvm::object::COFFModuleDefinition> readModuleDefinition(llvm::StringRef path,
                                                                        Machine machine) {
  llvm::Expected<std::string> text = readTextFile(path);
  if (!text)
    return text.takeError();
  noteInput(path);
  auto definition = llvm::object::parseCOFFModuleDefinition({*text, path}, machine);
  if (!definition)
    return llvm::createFileError(path, definition.takeError());
  return definition;
}

} // namespace tenon::tool

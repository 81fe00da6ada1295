// Files of exports (.def).
#pragma once

#include "tool/toolset/machines.h"

#include "llvm/Object/COFFModuleDefinition.h"

namespace tenon::tool {

/// A file of exports in the form that LLVM reads: in UTF-8, and without the statements that it
/// lacks.
struct PlainDefinitions {
  std::string text;
  /// The linker's flags for the statement SECTIONS.
  std::vector<std::string> sectionFlags;
};

llvm::Expected<PlainDefinitions> readPlainDefinitions(llvm::StringRef path);

llvm::Expected<llvm::object::COFFModuleDefinition> readModuleDefinition(llvm::StringRef path,
                                                                        Machine machine);

} // namespace tenon::tool

// Files of exports (.def).
#pragma once

#include "tool/toolset/machines.h"

#include "llvm/Object/COFFModuleDefinition.h"

namespace tenon::tool {

llvm::Expected<llvm::object::COFFModuleDefinition> readModuleDefinition(llvm::StringRef path,
                                                                        Machine machine);

} // namespace tenon::tool

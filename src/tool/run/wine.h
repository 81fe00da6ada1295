// Runs a Windows program under Wine.
#pragma once

#include "tool/run/child.h"

namespace tenon::tool {

/// The first word of `command` is the program's path. Changes this process's environment.
llvm::Expected<Ending> runUnderWine(llvm::ArrayRef<std::string> command);

} // namespace tenon::tool

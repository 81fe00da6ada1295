// Runs a Windows program under Wine.
#pragma once

#include "tool/run/child.h"

namespace tenon::tool {

enum class WindowsMachine : char { X86_64, X86 };

/// The first word of `command` is the program's path. Changes this process's environment.
llvm::Expected<Ending> runUnderWine(llvm::ArrayRef<std::string> command, WindowsMachine machine);

} // namespace tenon::tool

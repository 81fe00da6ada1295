// Runs an AArch64 Linux program under qemu-user.
#pragma once

#include "tool/run/child.h"

namespace tenon::tool {

/// The first word of `command` is the program's path. Changes this process's environment.
llvm::Expected<Ending> runUnderQemu(llvm::ArrayRef<std::string> command);

} // namespace tenon::tool

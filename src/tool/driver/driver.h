// `tenon cc` and `tenon c++`: Clang's driver plans the jobs, and Tenon does the compiling ones.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace tenon::tool {

/// Returns the exit status. `arguments` leaves out the program's name, for which `implied` stands.
int runDriver(llvm::ArrayRef<std::string> implied, llvm::ArrayRef<const char *> arguments);

/// `arguments` are those of one job that the driver planned: -cc1 or -cc1as, and flags.
int runCompilerJob(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

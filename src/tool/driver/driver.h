// `tenon cc` and `tenon c++`: Clang's driver plans the jobs, and Tenon does the compiling ones.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace tenon::tool {

/// Returns the exit status. `arguments` leaves out the program's name.
int runDriver(llvm::ArrayRef<const char *> arguments, bool isCxx);

/// Whether these are the arguments of one job that the driver planned: -cc1 or -cc1as, and flags.
bool isCompilerJob(llvm::ArrayRef<const char *> arguments);

int runCompilerJob(llvm::ArrayRef<const char *> arguments);

} // namespace tenon::tool

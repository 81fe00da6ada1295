// Clang's driver as the planner of jobs, and the check that Tenon can carry out a plan.
#pragma once

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"

namespace tenon::tool {

std::unique_ptr<clang::driver::Driver> createDriver(clang::DiagnosticsEngine &diagnostics);

/// Whether these are the arguments of a job that Tenon does: -cc1 or -cc1as, and flags.
bool isCompilerJob(llvm::ArrayRef<const char *> arguments);

/// Whether it is a -cc1 job.
bool isCompileJob(const clang::driver::Command &job);

/// Refuses the targets, languages, flags and tools that Tenon lacks.
llvm::Error checkCompilation(const clang::driver::Compilation &compilation);

} // namespace tenon::tool

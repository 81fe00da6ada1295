// Clang's driver as the planner of jobs, and the check that Tenon can carry out a plan.
#pragma once

#include "tool/command/command_line.h"

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"

namespace tenon::tool {

std::unique_ptr<clang::driver::Driver> createDriver(clang::DiagnosticsEngine &diagnostics);

/// Whether it is a job that Tenon does: -cc1 or -cc1as.
bool isOwnJob(const clang::driver::Command &job);

/// Whether it is a -cc1 job.
bool isCompileJob(const clang::driver::Command &job);

/// The command lines of the jobs that Tenon does.
std::vector<CommandLine> parseOwnJobs(const clang::driver::Compilation &compilation);

/// Refuses the targets, languages, flags and tools that Tenon lacks.
llvm::Error checkCompilation(const CommandLine &line, const clang::driver::Compilation &compilation,
                             llvm::ArrayRef<CommandLine> ownJobs);

/// Clang's driver turns off AArch64's versions of functions unless compiler-rt is linked. Tenon's
/// resolvers need no library.
void restoreFunctionVersions(const CommandLine &line, clang::driver::Compilation &compilation);

} // namespace tenon::tool

// cl's /MP, which compiles the files of one command at the same time.
#pragma once

#include "tool/command/command_line.h"

#include "clang/Driver/Compilation.h"

namespace tenon::tool {

/// Runs the compiles now, if they are independent. The driver then meets only their results.
void compileInParallelIfAsked(const CommandLine &line, clang::driver::Compilation &compilation);

} // namespace tenon::tool

// `tenon rc`: Tenon preprocesses a resource script, and llvm-rc compiles the result.
#pragma once

#include "tool/command/command_line.h"
#include "tool/toolset/resource_job.h"

namespace tenon::tool {

llvm::Error compileResources(const ResourceJob &job);

llvm::Error runResourceCompiler(const CommandLine &line);

} // namespace tenon::tool

// What `tenon run` is to build and run.
#pragma once

#include "tool/command/command_line.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tenon::tool {

struct RunRequest {
  /// A finished program. Empty if there is one to build.
  std::string program;
  /// The words for `tenon` that build the program, without an output.
  std::vector<std::string> build;
  /// What to call the program that is built.
  std::string stem;
  std::vector<std::string> programArguments;
};

llvm::Expected<RunRequest> readRunRequest(const CommandLine &line);

} // namespace tenon::tool

// What Tenon adds to the link that Clang's driver has planned.
#pragma once

#include "tool/command/command_line.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace clang::driver {
class Compilation;
}

namespace tenon::tool {

/// Gives lld-link flags that it knows, notes the link's inputs, and makes its output appear whole.
/// Returns the files that it will write, which are none if the command does not link.
llvm::Expected<std::vector<std::string>> prepareLink(const CommandLine &line,
                                                     clang::driver::Compilation &compilation);

} // namespace tenon::tool

// The inputs for Windows that Clang's driver does not know: .rc, .res, .def and .manifest.
#pragma once

#include "tool/command/driver_line.h"
#include "tool/support/scratch_files.h"

namespace tenon::tool {

/// It keeps the compiled resources until the link is over.
class ResourceInputs {
public:
  explicit ResourceInputs(const CommandLine &line) : line_(line) {}

  /// Compiles the scripts, with the command's macros and directories, and passes the rest to the
  /// linker. With -c, each script gives a .res file instead.
  llvm::Error compile(DriverLine &driver);

  /// Whether nothing is left for the driver to do.
  bool wereAllTheWork() const;

private:
  llvm::Expected<std::string> outputFor(llvm::StringRef script);
  size_t countInputs() const;

  const CommandLine &line_;
  ScratchFiles scratch_;
  size_t finished_ = 0;
};

} // namespace tenon::tool

// Temporary files that carry data from one tool to the next.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tenon::tool {

/// They are removed when this is destroyed, or when a signal ends the process.
class ScratchFiles {
public:
  ScratchFiles() = default;
  ScratchFiles(const ScratchFiles &) = delete;
  ScratchFiles &operator=(const ScratchFiles &) = delete;
  ~ScratchFiles();

  /// Returns the new file's path. The suffix has no dot.
  llvm::Expected<std::string> create(llvm::StringRef suffix, llvm::StringRef contents = {});

private:
  std::vector<std::string> paths_;
};

/// All the bytes of a file. An error names it.
llvm::Expected<std::string> readWholeFile(llvm::StringRef path);

} // namespace tenon::tool

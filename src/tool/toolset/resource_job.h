// What is asked of the resource compiler, by `tenon rc` or by the driver.
#pragma once

#include "tool/toolset/text_files.h"

#include <vector>

namespace tenon::tool {

struct ResourceJob {
  std::string script;
  std::string output;
  /// Each is -DNAME[=VALUE] or -UNAME.
  std::vector<std::string> macros = {};
  /// For headers and for the files of resources.
  std::vector<std::string> directories = {};
  /// Of the files that name none.
  unsigned codePage = westernPage;
  /// Flags that llvm-rc takes as rc.exe does.
  std::vector<std::string> backEndFlags = {};
  /// Empty if none is wanted.
  std::string dependencyFile = {};
};

} // namespace tenon::tool

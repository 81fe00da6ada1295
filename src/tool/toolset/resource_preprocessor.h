// Preprocesses a resource script, whose files may each be in another encoding.
#pragma once

#include "tool/toolset/resource_job.h"

#include <set>

namespace tenon::tool {

struct PreprocessedScript {
  /// In UTF-8, with line markers.
  std::string text;
  /// Whether no code page but 1252 was named.
  bool isWestern = true;
  /// The files that were read, apart from the sysroot's.
  std::set<std::string> files;
};

llvm::Expected<PreprocessedScript> preprocessScript(const ResourceJob &job);

} // namespace tenon::tool

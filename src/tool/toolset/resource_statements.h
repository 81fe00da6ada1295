// A preprocessed resource script, made fit for llvm-rc.
#pragma once

#include "tool/toolset/resource_preprocessor.h"

namespace tenon::tool {

struct ResourceStatements {
  std::string text;
  /// One of the two that llvm-rc knows: 1252 or UTF-8.
  unsigned codePage;
};

/// Leaves out what C's headers declare, and finds the file of each resource as Windows would, with
/// backslashes and in any letter case. Those files are added to the script's.
ResourceStatements statementsOf(PreprocessedScript &script, const ResourceJob &job);

} // namespace tenon::tool

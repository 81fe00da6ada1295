// The headers that one operand of `tenon abi` names: a file, or all those of a directory.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

struct HeaderSet {
  struct Header {
    /// From the directory, if there is one.
    std::string path;
    /// Another header of the set has an #include of it, perhaps under a condition.
    bool isIncluded = false;
    /// How many of the set it includes.
    size_t includes = 0;
  };

  /// Empty for a single file.
  std::string directory;
  /// In the order in which to read them. The one that includes most comes first, and then those
  /// that no other includes.
  std::vector<Header> headers;
  /// The real paths of those that `--exclude` leaves out.
  std::vector<std::string> excluded;
  /// The real paths of the headers to which links lead.
  std::vector<std::string> linked;
  /// What to put on the include path: the directory, or its parent if the headers include each
  /// other as <DIRECTORY/NAME>.
  std::string includeRoot;
  bool mentionsCxx = false;
  bool hasObjectiveC = false;
};

/// Nothing if there is no such file.
std::string realPathOf(llvm::StringRef path);

/// `excluded` are patterns for the paths within a directory.
llvm::Expected<HeaderSet> findHeaders(llvm::StringRef path, llvm::ArrayRef<std::string> excluded);

} // namespace tenon::tool

// A list of the changes that a library's maintainer accepts.
#pragma once

#include "compare/findings.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

namespace tenon::compare {

class Suppressions {
public:
  /// Adds the lines of a file, whose format docs/abi-command.md gives.
  llvm::Error read(llvm::StringRef path, llvm::StringRef text);

  /// Marks the breaks that a line matches. What such a break causes is not accepted with it.
  void apply(std::vector<Finding> &findings);
  /// Each as "FILE:LINE: PATTERN".
  std::vector<std::string> unused() const;

private:
  struct Line {
    std::optional<Rule> rule;
    /// The glob refers to it.
    std::unique_ptr<std::string> pattern;
    llvm::GlobPattern glob;
    std::string place;
    bool hasMatched = false;
  };

  std::vector<Line> lines_;
};

} // namespace tenon::compare

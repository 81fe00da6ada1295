// A main file that includes each header of a directory, unless an earlier one has.
#pragma once

#include "tool/abi/header_set.h"

#include "clang/Basic/SourceLocation.h"

namespace clang {
class Preprocessor;
}

namespace tenon::tool {

class Umbrella {
public:
  explicit Umbrella(const HeaderSet &set) : set_(set), isLeftOut_(set.headers.size()) {}

  /// Where it pretends to lie, so that its includes start from the directory.
  std::string path() const { return set_.directory + "/<headers>"; }
  std::string text() const;
  /// Has the preprocessor tell the text which headers it has read.
  void watch(clang::Preprocessor &preprocessor) const;

  /// The header through which the umbrella came to this place, if another header includes it too.
  std::optional<size_t> optionalHeaderAt(const clang::SourceManager &sources,
                                         clang::SourceLocation location) const;
  void leaveOut(size_t header) { isLeftOut_[header] = true; }
  std::vector<std::string> leftOut() const;

private:
  const HeaderSet &set_;
  std::vector<bool> isLeftOut_;
};

} // namespace tenon::tool

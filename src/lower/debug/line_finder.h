// Finds lines and columns quickly, as code is lowered.
#pragma once

#include "clang/Basic/SourceManager.h"

namespace tenon::lower {

/// Clang searches a whole file for a line that comes before the last one it found. The locations of
/// a function's code go back and forth, but stay near each other, so this looks there first.
class LineFinder {
public:
  explicit LineFinder(const clang::SourceManager &sources) : sources_(sources) {}

  /// As `SourceManager::getPresumedLoc`, but with no place of inclusion.
  clang::PresumedLoc find(clang::SourceLocation location);

private:
  std::optional<unsigned> nearbyLineOf(unsigned offset) const;

  const clang::SourceManager &sources_;
  clang::PresumedLoc latest_;
  clang::SourceLocation fileStart_;
  unsigned fileSize_ = 0;
  /// The offset of each line of that file. It is empty if a directive renumbers them.
  llvm::ArrayRef<unsigned> lineStarts_;
};

} // namespace tenon::lower

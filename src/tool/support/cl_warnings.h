// The warnings that Microsoft's compiler has too, by its numbers.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class Preprocessor;
}

namespace tenon::tool {

struct ClWarning {
  /// Clang's name for it.
  llvm::StringRef group;
  /// The least /W at which cl gives all of it.
  int level;
  /// Turning off any of these turns it off.
  std::array<int, 3> numbers;
};

llvm::ArrayRef<ClWarning> clWarnings();

/// Makes `#pragma warning` act on all of these. Clang knows only a few of the numbers.
void followWarningPragmas(clang::Preprocessor &preprocessor);

} // namespace tenon::tool

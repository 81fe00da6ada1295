// Finds the run of preprocessor directives with which a source file begins.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace clang {
class LangOptions;
}

namespace tenon::tool {

struct LeadingDirectives {
  /// Without blank lines and comments, so that files which begin alike give the same text.
  std::string text;
  /// How many bytes of the file it stands for. They end with a line.
  unsigned size = 0;
  /// Some include may be looked for in the file's own directory.
  bool searchesOwnDirectory = false;
};

/// The includes, definitions and whole conditionals up to the last include before any code.
/// Nothing if there is no such include. `source` must be followed by a null character.
std::optional<LeadingDirectives> findLeadingDirectives(llvm::StringRef source,
                                                       const clang::LangOptions &language);

} // namespace tenon::tool

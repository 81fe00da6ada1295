// The includes that come before a file's first code, as far as its text alone tells.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace clang {
class LangOptions;
}

namespace tenon::tool {

enum class Certainty : uint8_t {
  Conditional,
  /// It comes after a condition's include, a definition or a pragma, which may change its meaning.
  Unconditional,
  Leading
};

struct HeadInclude {
  std::string name;
  bool isAngled = false;
  Certainty certainty = Certainty::Conditional;
};

struct FileHead {
  std::vector<HeadInclude> includes;
  /// It seems that a second include of this file would do nothing.
  bool isGuarded = false;
};

/// `text` may be cut short, and must be followed by a null character.
FileHead readFileHead(llvm::StringRef text, const clang::LangOptions &language);

} // namespace tenon::tool

// The words of a link for Windows, as LLD will get them.
#include "tool/toolset/link_words.h"

namespace tenon::tool {

std::optional<llvm::StringRef> valueOfLinkFlag(llvm::StringRef word, llvm::StringRef name) {
  const auto [flag, value] = word.substr(1).split(':');
  if ((word.starts_with("/") || word.starts_with("-")) && flag.equals_insensitive(name))
    return value;
  return std::nullopt;
}

llvm::SmallVector<llvm::StringRef, 2> LinkWords::values(llvm::StringRef name) const {
  llvm::SmallVector<llvm::StringRef, 2> found;
  for (const char *word : words_)
    if (const std::optional<llvm::StringRef> value = valueOfLinkFlag(word, name))
      found.push_back(*value);
  return found;
}

std::optional<llvm::StringRef> LinkWords::last(llvm::StringRef name) const {
  const llvm::SmallVector<llvm::StringRef, 2> found = values(name);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

} // namespace tenon::tool

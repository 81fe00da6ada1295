// Telling the constants that say which release this is from those that programs pass to it.
#include "compare/release_stamps.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {
namespace {

using NameWords = llvm::SmallVector<std::string>;

/// The words of "LIB_VERSION_MINOR" or "lib::kVersionMinor", in lower case.
NameWords wordsOfName(llvm::StringRef name) {
  NameWords words(1);
  char previous = '_';
  for (const char letter : name) {
    if (!words.back().empty() &&
        (!llvm::isAlnum(letter) || (llvm::isLower(previous) && llvm::isUpper(letter))))
      words.emplace_back();
    if (llvm::isAlnum(letter))
      words.back() += llvm::toLower(letter);
    previous = letter;
  }
  return words;
}

bool saysVersion(llvm::StringRef word) {
  return word == "version" || word == "vernum";
}

bool saysOrigin(llvm::StringRef word) {
  return llvm::is_contained({"date", "timestamp", "revision", "git", "sha", "commit"}, word);
}

bool saysPart(llvm::StringRef word) {
  return saysOrigin(word) || llvm::is_contained({"ver", "major", "minor", "micro", "patch",
                                                 "patchlevel", "tweak", "build", "release"},
                                                word);
}

bool saysForm(llvm::StringRef word) {
  return llvm::is_contained({"num", "number", "string", "str", "text", "hex", "id", "code", "full",
                             "short", "level", "extra", "suffix", "hash"},
                            word);
}

struct SplitName {
  explicit SplitName(llvm::StringRef name) : prefix(wordsOfName(name)) {
    while (!prefix.empty() &&
           (saysVersion(prefix.back()) || saysPart(prefix.back()) || saysForm(prefix.back())))
      tail.push_back(prefix.pop_back_val());
  }
  std::string with(llvm::StringRef word) const {
    return llvm::join(prefix, "_") + " " + word.str();
  }

  NameWords prefix;
  NameWords tail;
};

} // namespace

void ReleaseStamps::add(llvm::StringRef name) {
  const SplitName split(name);
  for (const std::string &word : split.tail)
    relatives_.insert(split.with(saysVersion(word) ? "version" : word));
}

bool ReleaseStamps::has(llvm::StringRef name, llvm::StringRef value, bool isEnumerator) const {
  const SplitName split(name);
  // A library raises the version of its ABI to say that it has broken it.
  if (split.tail.empty() || llvm::is_contained(split.prefix, "abi") ||
      llvm::is_contained(split.prefix, "so"))
    return false;
  const bool hasPart = llvm::any_of(split.tail, saysPart);
  if (llvm::any_of(split.tail, saysVersion))
    return hasPart || !isEnumerator;
  if (value.starts_with('"') && llvm::any_of(split.tail, saysOrigin))
    return true;
  return hasPart &&
         (relatives_.contains(split.with("version")) ||
          (relatives_.contains(split.with("major")) && relatives_.contains(split.with("minor"))));
}

} // namespace tenon::compare

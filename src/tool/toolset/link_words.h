// The words of a link for Windows, as LLD will get them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/StringSaver.h"

#include <optional>

namespace tenon::tool {

/// LLD's table of flags is not among its installed headers. They all have the form /NAME[:VALUE].
class LinkWords {
public:
  LinkWords() = default;
  LinkWords(const LinkWords &) = delete;

  void add(const llvm::Twine &word) { words_.push_back(saver_.save(word).begin()); }
  void addFirst(const llvm::Twine &word) {
    words_.insert(words_.begin(), saver_.save(word).begin());
  }

  /// The value of each use of a flag, which is empty where there is none.
  llvm::SmallVector<llvm::StringRef, 2> values(llvm::StringRef name) const;
  std::optional<llvm::StringRef> last(llvm::StringRef name) const;
  bool has(llvm::StringRef name) const { return last(name).has_value(); }

  llvm::ArrayRef<const char *> all() const { return words_; }

private:
  llvm::BumpPtrAllocator storage_;
  llvm::StringSaver saver_{storage_};
  llvm::opt::ArgStringList words_;
};

/// The value of `word`, if that is this flag.
std::optional<llvm::StringRef> valueOfLinkFlag(llvm::StringRef word, llvm::StringRef name);

} // namespace tenon::tool

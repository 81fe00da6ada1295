// Telling the constants that say which release this is from those that programs pass to it.
#pragma once

#include "llvm/ADT/StringSet.h"

namespace tenon::compare {

/// A stamp's name is a prefix and then only such words as VERSION, MINOR and STRING. Most of those
/// are everyday words too, as in ROW_MAJOR or KEY_RELEASE. So they count only beside VERSION, or
/// where the prefix has a family: a VERSION, or both a MAJOR and a MINOR.
class ReleaseStamps {
public:
  /// Each constant is added before any is asked about.
  void add(llvm::StringRef name);
  /// `isEnumerator` because an option such as OPT_VERSION usually is one.
  bool has(llvm::StringRef name, llvm::StringRef value, bool isEnumerator) const;

private:
  /// Each is a prefix, a space, and "version", "major" or "minor".
  llvm::StringSet<> relatives_;
};

} // namespace tenon::compare

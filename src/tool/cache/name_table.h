// The identifiers that the headers of a shared prefix mention, and when each last changed as a
// macro.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace clang {
class IdentifierInfo;
class IdentifierTable;
} // namespace clang

namespace tenon::tool {

/// For each macro that was defined or undefined, how many includes had begun when that last was.
using MacroChanges = llvm::DenseMap<const clang::IdentifierInfo *, uint16_t>;

/// It keeps only hashes. Names that collide seem mentioned, or changed late, which errs safely.
struct NameTable {
  static std::string encode(const clang::IdentifierTable &names, const MacroChanges &changes);

  bool mentions(llvm::StringRef name) const;
  /// Whether an include after the first `count` defines or undefines it.
  bool changesAfter(llvm::StringRef name, size_t count) const;

  llvm::StringRef bytes;
};

} // namespace tenon::tool

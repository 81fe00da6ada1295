// Which of a translation unit's files are selected, and which are the library's own.
#pragma once

#include "lower/describe/describe.h"

#include "clang/AST/DeclBase.h"

namespace tenon::lower {

/// A file is the library's own if it is selected, or no system header, or lies below the main
/// file's directory and that is not where all system headers lie.
class HeaderFiles {
public:
  HeaderFiles(clang::Preprocessor &preprocessor, const Selection &selection);

  bool isSelected(clang::SourceLocation location) { return roleOf(location) == Role::Selected; }
  bool isOwn(clang::SourceLocation location) { return roleOf(location) != Role::Foreign; }
  bool isOwn(const clang::Decl *decl) { return isOwn(decl->getLocation()); }
  /// Whether a program gets what is there by including the selection, though that need not use it.
  bool comesWithSelection(clang::SourceLocation location) {
    return selection.classes.empty() && selection.functions.empty() &&
           roleOf(location) >= Role::Own;
  }

  const Selection &selection;

private:
  enum class Role : uint8_t { Foreign, Excluded, Own, Selected };

  Role roleOf(clang::SourceLocation location);
  Role roleOf(clang::FileID file) const;
  bool isBesideMainFile(llvm::StringRef path) const;

  clang::Preprocessor &preprocessor_;
  clang::SourceManager &sources_;
  llvm::DenseMap<clang::FileID, Role> roles_;
};

/// Whether `path` is `root` or lies below it.
bool isWithin(llvm::StringRef path, llvm::StringRef root);

} // namespace tenon::lower

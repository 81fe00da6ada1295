// Where the library's headers use macros, and which of those export a declaration.
#pragma once

#include "lower/describe/header_files.h"

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace tenon::lower {

/// An export macro often stands for nothing unless the library's own flags are given. So it is
/// known by all the definitions that the headers have for it, in skipped branches too.
class MacroUses {
public:
  /// It listens to the parse that follows.
  MacroUses(clang::Preprocessor &preprocessor, HeaderFiles &files);

  /// The macros before the declaration's name that export it, or that stand for nothing.
  std::vector<std::string> marksOf(const clang::NamedDecl *decl);
  bool isExportMacro(llvm::StringRef name);
  /// Sorted, and without their directories.
  std::vector<std::string> namesOfOwnFiles() const;

private:
  class Listener;
  struct Use {
    const clang::IdentifierInfo *macro;
    unsigned offset;
    unsigned lastOffset;
    bool isEmpty;
  };

  void findExportMacros();

  clang::Preprocessor &preprocessor_;
  HeaderFiles &files_;
  llvm::DenseMap<clang::FileID, std::vector<Use>> uses_;
  std::vector<clang::FileID> ownFiles_;

  std::optional<llvm::StringSet<>> exportMacros_;
};

} // namespace tenon::lower

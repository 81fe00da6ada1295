// Which symbols programs need from a library, and which the library has.
#pragma once

#include "compare/description.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"

namespace tenon::compare {

class Linkage {
public:
  explicit Linkage(const described::Description &all);

  /// Whether the headers say that the library has its symbols, for programs to link to.
  bool isProvided(const described::Function &function) const;
  bool isProvided(const described::Variable &variable) const;
  bool isVisible(const described::Declaration &declaration) const {
    return !declaration.isHidden || !exportsAnything_;
  }
  /// Whether a program can need this one of a provided function's symbols.
  bool isCalled(const described::Function &function, const described::EntryPoint &entry) const;

  /// These are false if the built library was not named.
  bool has(llvm::StringRef entry) const;
  bool isLinkable(llvm::StringRef symbol) const;
  /// In any version.
  bool exports(llvm::StringRef symbol) const {
    return isLinkable(symbol) || !versionsOf(symbol).empty();
  }
  /// Whether the symbol is still exported though the headers declare nothing under it.
  bool keepsUndeclared(llvm::StringRef symbol) const {
    return exports(symbol) && !declared_.contains(symbol);
  }
  bool lacks(llvm::StringRef symbol) const { return all_.exports && !exports(symbol); }
  /// The versions of the symbol that the library has, each as "NAME@VERSION".
  std::vector<std::string> versionsOf(llvm::StringRef symbol) const;
  /// What follows `symbol` and `separator` in the first entry that starts so, or nothing.
  llvm::StringRef detailOf(llvm::StringRef symbol, llvm::StringRef separator) const;

  /// Visits each symbol that a program which uses the selection may need.
  void
  forEachNeeded(llvm::function_ref<void(const described::Declaration &, const described::Function *,
                                        const std::string &symbol)>
                    visit) const;

  /// Whether any declaration is marked for export, so that the others may well be left out.
  bool marksExports = false;

private:
  llvm::ArrayRef<std::string> entriesFrom(const std::string &prefix) const;

  const described::Description &all_;
  llvm::StringSet<> declared_;
  /// If all is hidden, the flags lack the library's export macro, and say nothing about it.
  bool exportsAnything_ = false;
};

} // namespace tenon::compare

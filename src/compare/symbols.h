// Which symbols programs need from a library, and which the library has.
#pragma once

#include "compare/description.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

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

  /// Both are false if the built library was not named.
  bool exports(llvm::StringRef symbol) const;
  bool lacks(llvm::StringRef symbol) const { return all_.exports && !exports(symbol); }
  /// The versions of the symbol that the library has, each as "NAME@VERSION".
  llvm::ArrayRef<std::string> versionsOf(llvm::StringRef symbol) const;

  /// Visits each symbol that a program which uses the selection may need.
  void
  forEachNeeded(llvm::function_ref<void(const described::Declaration &, const described::Function *,
                                        const std::string &symbol)>
                    visit) const;

  /// Whether any declaration is marked for export, so that the others may well be left out.
  bool marksExports = false;

private:
  const described::Description &all_;
  /// If all is hidden, the flags lack the library's export macro, and say nothing about it.
  bool exportsAnything_ = false;
};

} // namespace tenon::compare

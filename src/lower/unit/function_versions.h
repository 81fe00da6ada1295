// The versions of a function for several processors: their symbols, and what each needs.
#pragma once

#include "lower/context/unit.h"

#include "clang/AST/GlobalDecl.h"

namespace tenon::lower {

struct FunctionVersion {
  clang::GlobalDecl decl;
  /// What the processor must be, and have. The default version asks for nothing.
  std::optional<llvm::StringRef> architecture;
  llvm::SmallVector<llvm::StringRef, 4> features;
  /// As Clang names it, so that versions may come from either compiler.
  std::string symbol;

  llvm::SmallVector<llvm::StringRef, 4> requirements() const {
    llvm::SmallVector<llvm::StringRef, 4> all = features;
    if (architecture)
      all.push_back(*architecture);
    return all;
  }
};

using FunctionVersions = llvm::SmallVector<FunctionVersion, 4>;

/// The versions that one declaration stands for.
FunctionVersions versionsMadeBy(Unit &unit, const clang::FunctionDecl *function);
/// Those among which a dispatcher chooses. The most demanding comes first, and the default last.
FunctionVersions choicesOf(Unit &unit, const clang::FunctionDecl *function);

/// Whether this unit is to define the dispatcher of a function that it calls. On AArch64 that goes
/// with the default version's definition, and for `cpu_specific` with the `cpu_dispatch`.
bool definesDispatcher(Unit &unit, const clang::FunctionDecl *function);

} // namespace tenon::lower

// The constants in a declaration that Sema has evaluated, and perhaps acted on, before a repair.
#pragma once

#include "llvm/ADT/FoldingSet.h"

#include <vector>

namespace clang {
class ASTContext;
class Decl;
class Expr;
class VarDecl;
} // namespace clang

namespace tenon::lower {

class SettledConstants {
public:
  /// Notes their values in `decl`, which is not yet repaired.
  explicit SettledConstants(clang::Decl *decl);

  /// After the repair, has the variables evaluated afresh. It is too late for a constant that has
  /// chosen a type, a template or a branch, so a change in one of those is an error.
  void revise() const;

private:
  class Collector;

  clang::ASTContext &ast_;
  std::vector<const clang::VarDecl *> variables_;
  std::vector<std::pair<const clang::Expr *, llvm::FoldingSetNodeID>> values_;
};

} // namespace tenon::lower

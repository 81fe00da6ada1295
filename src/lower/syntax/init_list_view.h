// One view of braced and parenthesised lists of initialisers.
#pragma once

#include "clang/AST/ExprCXX.h"

#include <optional>

namespace tenon::lower {

struct InitListView {
  llvm::ArrayRef<const clang::Expr *> inits;
  /// The initialiser of the array elements that follow `inits`.
  const clang::Expr *filler = nullptr;
  const clang::FieldDecl *unionField = nullptr;
  /// The list itself, if a range designator in it has a value with side effects.
  const clang::InitListExpr *repeating = nullptr;

  /// Nothing for other expressions, and for braces around one initialiser of the whole object.
  static std::optional<InitListView> of(const clang::Expr *expr) {
    if (const auto *list = llvm::dyn_cast<clang::CXXParenListInitExpr>(expr))
      return InitListView{list->getInitExprs(), list->getArrayFiller(),
                          list->getInitializedFieldInUnion()};
    const auto *list = llvm::dyn_cast<clang::InitListExpr>(expr);
    if (!list || list->isTransparent() || list->isStringLiteralInit())
      return std::nullopt;
    // Where `{}` replaces a union that has a value already, Sema says to keep its first member.
    if (list->getType()->isUnionType() && list->getNumInits() == 1 &&
        llvm::isa<clang::NoInitExpr>(list->getInit(0)))
      return InitListView{};
    return InitListView{list->inits(), list->getArrayFiller(), list->getInitializedFieldInUnion(),
                        list->hadArrayRangeDesignator() ? list : nullptr};
  }

  /// Visits the elements until `visit` returns false. Each byte of an #embed comes as an integer
  /// literal, whose type is not the element's.
  bool forEachElement(llvm::function_ref<bool(const clang::Expr *)> visit) const {
    return llvm::all_of(inits, [&](const clang::Expr *init) {
      const bool isLeaf = llvm::isa<clang::ImplicitValueInitExpr, clang::IntegerLiteral>(init);
      const auto *embed =
          isLeaf ? nullptr : llvm::dyn_cast<clang::EmbedExpr>(init->IgnoreParenImpCasts());
      if (!embed)
        return visit(init);
      unsigned visited = 0;
      return embed->doForEachDataElement(
          [&](const clang::Expr *byte, unsigned) { return visit(byte); }, visited);
    });
  }
};

} // namespace tenon::lower

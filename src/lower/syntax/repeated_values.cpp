// The values that a range designator, as in `[0 ... 2] = i++`, gives to several elements.
#include "lower/syntax/repeated_values.h"

#include "lower/syntax/init_list_view.h"
#include "lower/syntax/search.h"

#include "clang/AST/ASTContext.h"

namespace tenon::lower {
namespace {

/// The initialisers that are made from each written expression.
using WrittenUses = llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<const clang::Expr *, 1>>;

void addWrittenValues(WrittenUses &uses, const clang::Expr *written) {
  if (const auto *designated = llvm::dyn_cast<clang::DesignatedInitExpr>(written))
    written = designated->getInit();
  const auto *list = llvm::dyn_cast<clang::InitListExpr>(written);
  if (!list) {
    uses.try_emplace(written->IgnoreUnlessSpelledInSource());
    return;
  }
  for (const clang::Expr *each :
       (list->getSyntacticForm() ? list->getSyntacticForm() : list)->inits())
    if (each)
      addWrittenValues(uses, each);
}

void addUses(const clang::ASTContext &ast, WrittenUses &uses, const clang::Expr *init) {
  if (const auto *update = llvm::dyn_cast<clang::DesignatedInitUpdateExpr>(init)) {
    addUses(ast, uses, update->getBase());
    init = update->getUpdater();
  }
  const std::optional<InitListView> list = InitListView::of(init);
  if (list && (init->getType()->isRecordType() || init->getType()->isArrayType())) {
    for (const clang::Expr *each : list->inits)
      addUses(ast, uses, each);
  } else if (init->HasSideEffects(ast)) {
    containsNode(init, [&](const clang::Stmt *node) {
      const auto found = uses.find(node);
      if (found != uses.end())
        found->second.push_back(init);
      return found != uses.end();
    });
  }
}

} // namespace

RepeatedValues repeatedValuesOf(const clang::ASTContext &ast, const clang::InitListExpr *list) {
  WrittenUses uses;
  addWrittenValues(uses, list);
  addUses(ast, uses, list);
  RepeatedValues repeated;
  for (const auto &[written, inits] : uses)
    if (inits.size() > 1)
      for (const clang::Expr *init : inits)
        repeated[init] = llvm::cast<clang::Expr>(written);
  return repeated;
}

} // namespace tenon::lower

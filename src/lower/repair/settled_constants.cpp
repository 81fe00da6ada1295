// The constants in a declaration that Sema has evaluated, and perhaps acted on, before a repair.
#include "lower/repair/settled_constants.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"

namespace tenon::lower {
namespace {

/// Empty if it has no value.
llvm::FoldingSetNodeID valueOf(const clang::ASTContext &ast, const clang::Expr *expr) {
  llvm::FoldingSetNodeID identity;
  clang::Expr::EvalResult result;
  if (expr->EvaluateAsRValue(result, ast, /*InConstantContext=*/true))
    result.Val.Profile(identity);
  return identity;
}

} // namespace

class SettledConstants::Collector final : public clang::DynamicRecursiveASTVisitor {
public:
  explicit Collector(SettledConstants &settled) : settled_(settled) {
    ShouldVisitImplicitCode = true;
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitVarDecl(clang::VarDecl *variable) override {
    if (variable->getEvaluatedStmt())
      settled_.variables_.push_back(variable);
    return true;
  }
  bool VisitConstantExpr(clang::ConstantExpr *expr) override { return note(expr); }
  bool VisitIfStmt(clang::IfStmt *stmt) override {
    return !stmt->isConstexpr() || note(stmt->getCond());
  }
  bool VisitConstantArrayTypeLoc(clang::ConstantArrayTypeLoc array) override {
    return note(array.getSizeExpr());
  }
  bool TraverseTemplateArgumentLoc(const clang::TemplateArgumentLoc &argument) override {
    if (argument.getArgument().getKind() == clang::TemplateArgument::Expression)
      note(argument.getSourceExpression());
    return clang::DynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

private:
  bool note(const clang::Expr *expr) {
    // This node would answer with the value that it has stored.
    if (const auto *stored = llvm::dyn_cast_or_null<clang::ConstantExpr>(expr))
      expr = stored->getSubExpr();
    if (expr && !expr->isInstantiationDependent() && expr->getType()->isLiteralType(settled_.ast_))
      settled_.values_.emplace_back(expr, valueOf(settled_.ast_, expr));
    return true;
  }

  SettledConstants &settled_;
};

SettledConstants::SettledConstants(clang::Decl *decl) : ast_(decl->getASTContext()) {
  Collector(*this).TraverseDecl(decl);
}

void SettledConstants::revise() const {
  for (const clang::VarDecl *variable : variables_)
    variable->getEvaluatedStmt()->WasEvaluated = false;
  const auto changed = llvm::find_if(
      values_, [&](const auto &each) { return valueOf(ast_, each.first) != each.second; });
  if (changed == values_.end())
    return;
  clang::DiagnosticsEngine &diagnostics = ast_.getDiagnostics();
  diagnostics.Report(
      changed->first->getExprLoc(),
      diagnostics.getCustomDiagID(
          clang::DiagnosticsEngine::Error,
          "this constant depends on an '#embed' in an array of a class, or on a real that is "
          "converted to an enumeration of bool: put that in an earlier declaration at file scope"));
}

} // namespace tenon::lower

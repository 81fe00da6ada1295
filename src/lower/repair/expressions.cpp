// Expressions to which Sema gives the wrong meaning.
#include "lower/repair/repairs.h"
#include "lower/repair/settled_constants.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {
namespace {

/// What an implicit conversion converts, or null.
clang::Expr *convertedOperand(clang::Expr *expr) {
  if (auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(expr))
    return construction->getNumArgs() != 0 ? construction->getArg(0) : nullptr;
  const bool isWrapper = llvm::isa<clang::ImplicitCastExpr, clang::CXXBindTemporaryExpr,
                                   clang::MaterializeTemporaryExpr, clang::FullExpr>(expr);
  return isWrapper ? llvm::cast<clang::Expr>(*expr->child_begin()) : nullptr;
}

/// The `#embed` of several bytes that `element` was converted from, or null.
const clang::EmbedExpr *embedIn(clang::Expr *element) {
  while (element && !llvm::isa<clang::EmbedExpr>(element))
    element = convertedOperand(element);
  const auto *embed = llvm::cast_or_null<clang::EmbedExpr>(element);
  return embed && embed->getDataElementCount() > 1 ? embed : nullptr;
}

/// The conversions of `element`, applied to `byte` in place of the `#embed`.
clang::Expr *convertLike(clang::ASTContext &ast, clang::Expr *element, clang::Expr *byte) {
  if (llvm::isa<clang::EmbedExpr>(element))
    return byte;
  clang::Expr *operand = convertLike(ast, convertedOperand(element), byte);
  if (const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(element))
    return clang::ImplicitCastExpr::Create(ast, cast->getType(), cast->getCastKind(), operand,
                                           nullptr, cast->getValueKind(), cast->getFPFeatures());
  if (auto *bound = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(element))
    return clang::CXXBindTemporaryExpr::Create(ast, bound->getTemporary(), operand);
  if (const auto *temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(element))
    return new (ast) clang::MaterializeTemporaryExpr(temporary->getType(), operand,
                                                     temporary->isBoundToLvalueReference());
  if (const auto *full = llvm::dyn_cast<clang::ExprWithCleanups>(element))
    return clang::ExprWithCleanups::Create(ast, operand, full->cleanupsHaveSideEffects(),
                                           full->getObjects());
  if (const auto *immediate = llvm::dyn_cast<clang::ConstantExpr>(element)) {
    clang::Expr::EvalResult result;
    if (operand->EvaluateAsConstantExpr(result, ast, clang::ConstantExprKind::ImmediateInvocation))
      return clang::ConstantExpr::Create(ast, operand, result.Val);
    ast.getDiagnostics().Report(
        immediate->getExprLoc(),
        ast.getDiagnostics().getCustomDiagID(clang::DiagnosticsEngine::Error,
                                             "an embedded byte does not convert to a constant"));
    return operand;
  }
  auto *construction = llvm::cast<clang::CXXConstructExpr>(element);
  auto arguments = llvm::to_vector_of<clang::Expr *>(construction->arguments());
  arguments.front() = operand;
  return clang::CXXConstructExpr::Create(
      ast, construction->getType(), construction->getLocation(), construction->getConstructor(),
      construction->isElidable(), arguments, construction->hadMultipleCandidates(),
      construction->isListInitialization(), construction->isStdInitListInitialization(),
      construction->requiresZeroInitialization(), construction->getConstructionKind(),
      construction->getParenOrBraceRange());
}

struct FaultFinder final : clang::DynamicRecursiveASTVisitor {
  explicit FaultFinder(clang::Decl *decl) : ast(decl->getASTContext()) {
    ShouldVisitImplicitCode = true;
    ShouldVisitTemplateInstantiations = true;
    TraverseDecl(decl);
  }

  bool VisitCastExpr(clang::CastExpr *cast) override {
    if (cast->getCastKind() == clang::CK_FloatingToIntegral &&
        isEnumerationOfBool(cast->getType()->getAsEnumDecl()))
      casts.push_back(cast);
    return true;
  }

  bool VisitInitListExpr(clang::InitListExpr *list) override {
    const clang::ConstantArrayType *array = ast.getAsConstantArrayType(list->getType());
    if (list->isSemanticForm() && array && array->getElementType()->isRecordType() &&
        llvm::any_of(list->inits(), embedIn))
      lists.insert(list);
    return true;
  }

  clang::ASTContext &ast;
  llvm::SmallVector<clang::CastExpr *> casts;
  llvm::SetVector<clang::InitListExpr *> lists;
};

void appendElements(clang::ASTContext &ast, llvm::SmallVectorImpl<clang::Expr *> &elements,
                    clang::Expr *element) {
  const clang::EmbedExpr *embed = embedIn(element);
  if (!embed) {
    elements.push_back(element);
    return;
  }
  for (const clang::IntegerLiteral *byte : embed->underlying_data_elements())
    elements.push_back(
        convertLike(ast, element,
                    clang::IntegerLiteral::Create(ast, byte->getValue(), embed->getType(),
                                                  embed->getLocation())));
}

void spreadEmbeddedBytes(clang::ASTContext &ast, clang::InitListExpr *list) {
  llvm::SmallVector<clang::Expr *> elements;
  for (clang::Expr *element : list->inits())
    appendElements(ast, elements, element);
  if (elements.size() > ast.getAsConstantArrayType(list->getType())->getZExtSize()) {
    clang::DiagnosticsEngine &diagnostics = ast.getDiagnostics();
    diagnostics.Report(list->getBeginLoc(),
                       diagnostics.getCustomDiagID(
                           clang::DiagnosticsEngine::Error,
                           "'#embed' overfills an array of a class: give it a constant bound of "
                           "at least %0, or braces for each row"))
        << static_cast<unsigned>(elements.size());
    return;
  }
  list->resizeInits(ast, elements.size());
  for (auto [index, element] : llvm::enumerate(elements))
    list->setInit(index, element);
}

} // namespace

bool isEnumerationOfBool(const clang::Decl *decl) {
  const auto *enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(decl);
  return enumeration && enumeration->isFixed() && enumeration->getIntegerType()->isBooleanType();
}

void repairExpressions(clang::Decl *decl) {
  const FaultFinder faults(decl);
  if (faults.casts.empty() && faults.lists.empty())
    return;
  const SettledConstants settled(decl);
  for (clang::CastExpr *cast : faults.casts)
    cast->setCastKind(clang::CK_FloatingToBoolean);
  for (clang::InitListExpr *list : faults.lists)
    spreadEmbeddedBytes(faults.ast, list);
  settled.revise();
}

} // namespace tenon::lower

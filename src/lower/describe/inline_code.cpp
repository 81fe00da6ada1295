// Reading inline code for what it refers to.
#include "lower/describe/reach.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

class UseReader final : public clang::ConstDynamicRecursiveASTVisitor {
public:
  explicit UseReader(Reach &reach) : reach_(reach) { ShouldVisitImplicitCode = true; }

  bool TraverseUnaryExprOrTypeTraitExpr(const clang::UnaryExprOrTypeTraitExpr *expr) override {
    const llvm::SaveAndRestore probing(isEvaluated_, false);
    return DynamicRecursiveASTVisitorBase::TraverseUnaryExprOrTypeTraitExpr(expr);
  }
  bool TraverseCXXNoexceptExpr(const clang::CXXNoexceptExpr *expr) override {
    const llvm::SaveAndRestore probing(isEvaluated_, false);
    return TraverseStmt(expr->getOperand());
  }
  bool TraverseDecltypeType(const clang::DecltypeType *type, bool) override {
    const llvm::SaveAndRestore probing(isEvaluated_, false);
    return TraverseStmt(type->getUnderlyingExpr());
  }
  bool TraverseDecltypeTypeLoc(clang::DecltypeTypeLoc type, bool qualifier) override {
    return TraverseDecltypeType(type.getTypePtr(), qualifier);
  }

  bool VisitExpr(const clang::Expr *expr) override {
    if (const clang::QualType type = expr->getType(); !type.isNull()) {
      reach_.use(type);
      if (expr->isPRValue())
        reach_.useObject(type);
    }
    return true;
  }

  bool VisitDeclRefExpr(const clang::DeclRefExpr *expr) override { return use(expr->getDecl()); }
  bool VisitMemberExpr(const clang::MemberExpr *expr) override {
    return use(expr->getMemberDecl());
  }
  bool VisitObjCIvarRefExpr(const clang::ObjCIvarRefExpr *expr) override {
    return use(expr->getDecl());
  }
  bool VisitObjCMessageExpr(const clang::ObjCMessageExpr *expr) override {
    return use(expr->getMethodDecl());
  }
  bool VisitCXXConstructExpr(const clang::CXXConstructExpr *expr) override {
    return use(expr->getConstructor());
  }
  bool VisitCXXInheritedCtorInitExpr(const clang::CXXInheritedCtorInitExpr *expr) override {
    return use(expr->getConstructor());
  }
  bool VisitCXXNewExpr(const clang::CXXNewExpr *expr) override {
    reach_.useSizeOf(expr->getAllocatedType());
    return use(expr->getOperatorNew()) && use(expr->getOperatorDelete());
  }
  bool VisitCXXDeleteExpr(const clang::CXXDeleteExpr *expr) override {
    if (const clang::QualType type = expr->getDestroyedType(); !type.isNull())
      reach_.useObject(type);
    return use(expr->getOperatorDelete());
  }

  bool VisitCastExpr(const clang::CastExpr *expr) override {
    for (const clang::CXXBaseSpecifier *base : expr->path())
      reach_.use(*base);
    return true;
  }
  bool VisitOffsetOfExpr(const clang::OffsetOfExpr *expr) override {
    for (unsigned index = 0; index < expr->getNumComponents(); ++index)
      if (expr->getComponent(index).getKind() == clang::OffsetOfNode::Field)
        use(expr->getComponent(index).getField());
    return true;
  }
  bool VisitUnaryExprOrTypeTraitExpr(const clang::UnaryExprOrTypeTraitExpr *expr) override {
    reach_.useSizeOf(expr->getTypeOfArgument());
    return true;
  }
  bool VisitArraySubscriptExpr(const clang::ArraySubscriptExpr *expr) override {
    return stepsOver(expr->getBase());
  }
  bool VisitBinaryOperator(const clang::BinaryOperator *expr) override {
    if (expr->isAdditiveOp() || expr->isCompoundAssignmentOp())
      return stepsOver(expr->getLHS()) && stepsOver(expr->getRHS());
    return true;
  }
  bool VisitUnaryOperator(const clang::UnaryOperator *expr) override {
    return !expr->isIncrementDecrementOp() || stepsOver(expr->getSubExpr());
  }

  bool VisitOverloadExpr(const clang::OverloadExpr *expr) override {
    for (const clang::NamedDecl *candidate : expr->decls())
      use(candidate->getUnderlyingDecl());
    reach_.useByName(expr->getName());
    return true;
  }
  bool VisitCXXDependentScopeMemberExpr(const clang::CXXDependentScopeMemberExpr *expr) override {
    reach_.useByName(expr->getMember());
    reach_.noteMention(expr->getMember(), isEvaluated_);
    return true;
  }
  bool VisitDependentScopeDeclRefExpr(const clang::DependentScopeDeclRefExpr *expr) override {
    reach_.useByName(expr->getDeclName());
    reach_.noteMention(expr->getDeclName(), isEvaluated_);
    return true;
  }

  bool VisitVarDecl(const clang::VarDecl *variable) override {
    reach_.use(variable->getType());
    reach_.useObject(variable->getType());
    const auto *cleanup = variable->getAttr<clang::CleanupAttr>();
    return !cleanup || use(cleanup->getFunctionDecl());
  }
  bool VisitTagType(const clang::TagType *type) override {
    if (type->isDependentType())
      return use(type->getDecl());
    reach_.use(clang::QualType(type, 0));
    return true;
  }
  bool VisitInjectedClassNameType(const clang::InjectedClassNameType *type) override {
    return use(type->getDecl());
  }
  bool VisitTypedefType(const clang::TypedefType *type) override {
    reach_.use(type->desugar());
    return true;
  }
  bool VisitTemplateSpecializationType(const clang::TemplateSpecializationType *type) override {
    if (!type->isDependentType())
      reach_.use(clang::QualType(type, 0));
    else if (type->isTypeAlias())
      reach_.use(type->getAliasedType());
    return use(type->getTemplateName().getAsTemplateDecl());
  }

private:
  bool use(const clang::NamedDecl *decl) {
    if (decl)
      reach_.use(decl);
    if (decl && decl->getAsFunction())
      reach_.noteMention(decl->getDeclName(), isEvaluated_);
    return true;
  }

  bool stepsOver(const clang::Expr *pointer) {
    if (const clang::QualType type = pointer->getType(); !type.isNull() && type->isPointerType())
      reach_.useSizeOf(type->getPointeeType());
    return true;
  }

  Reach &reach_;
  bool isEvaluated_ = true;
};

} // namespace

void readUses(Reach &reach, const clang::Stmt *code) {
  UseReader(reach).TraverseStmt(code);
}

void readUses(Reach &reach, const clang::CXXCtorInitializer *initializer) {
  UseReader(reach).TraverseConstructorInitializer(initializer);
}

void readUses(Reach &reach, clang::QualType dependent) {
  UseReader(reach).TraverseType(dependent);
}

} // namespace tenon::lower

// Statements: blocks, `if`, and the dispatch to the others.
#include "lower/stmt/stmt.h"

#include "lower/builtin/builtin.h"
#include "lower/call/call.h"
#include "lower/call/call_hints.h"
#include "lower/coroutine/coroutine.h"
#include "lower/debug/debug.h"
#include "lower/decl/locals.h"
#include "lower/exception/exception.h"
#include "lower/exception/finally_jumps.h"
#include "lower/expr/nodes.h"
#include "lower/import/types.h"
#include "lower/lifetime/lifetime.h"
#include "lower/objc/objc.h"
#include "lower/stmt/control.h"
#include "lower/stmt/labels.h"
#include "lower/syntax_search.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

void placeLabel(Body &body, const clang::LabelDecl *label) {
  body.scopes().place(labelOf(body, label));
  describeLabel(body, label);
}

void emitEach(Body &body, const clang::CompoundStmt *block,
              llvm::ArrayRef<const clang::Stmt *> statements) {
  const llvm::SaveAndRestore current(body.get<Locals>().block, block);
  for (const clang::Stmt *stmt : statements)
    emitStmt(body, stmt);
}

/// Sema does not always mark a full-expression for the temporaries of such a default.
bool usesDefaults(const clang::Stmt *expr) {
  return containsNode(expr, llvm::IsaPred<clang::CXXDefaultInitExpr, clang::CXXDefaultArgExpr>);
}

class StatementEmitter : public clang::ConstStmtVisitor<StatementEmitter> {
public:
  explicit StatementEmitter(Body &body) : body_(body) {}

  void VisitStmt(const clang::Stmt *stmt) {
    if (!emitObjCStatement(body_, stmt))
      body_.unit.unsupported(stmt->getBeginLoc(),
                             llvm::Twine("a statement of kind ") + stmt->getStmtClassName());
  }

  void VisitNullStmt(const clang::NullStmt *) {}
  void VisitWhileStmt(const clang::WhileStmt *stmt) { emitLoop(body_, stmt, attributes_); }
  void VisitDoStmt(const clang::DoStmt *stmt) { emitLoop(body_, stmt, attributes_); }
  void VisitForStmt(const clang::ForStmt *stmt) { emitLoop(body_, stmt, attributes_); }
  void VisitCXXForRangeStmt(const clang::CXXForRangeStmt *stmt) {
    emitLoop(body_, stmt, attributes_);
  }
  void VisitSwitchStmt(const clang::SwitchStmt *stmt) { emitSwitch(body_, stmt); }
  void VisitSwitchCase(const clang::SwitchCase *stmt) { emitStmt(body_, enterCase(body_, stmt)); }
  void VisitLoopControlStmt(const clang::LoopControlStmt *stmt) {
    if (!tryJumpOutOfFinally(body_, stmt))
      emitBreakOrContinue(body_, stmt);
  }
  void VisitGotoStmt(const clang::GotoStmt *stmt) {
    if (!tryJumpOutOfFinally(body_, stmt))
      body_.scopes().jump(labelOf(body_, stmt->getLabel()));
  }
  void VisitIndirectGotoStmt(const clang::IndirectGotoStmt *stmt) { emitComputedGoto(body_, stmt); }
  void VisitAsmStmt(const clang::AsmStmt *stmt) { emitAsm(body_, stmt); }
  void VisitCXXTryStmt(const clang::CXXTryStmt *stmt) { emitTry(body_, stmt); }
  void VisitSEHTryStmt(const clang::SEHTryStmt *stmt) { emitSehTry(body_, stmt); }
  void VisitSEHLeaveStmt(const clang::SEHLeaveStmt *stmt) { emitSehLeave(body_, stmt); }
  void VisitCoroutineBodyStmt(const clang::CoroutineBodyStmt *stmt) {
    emitCoroutineBody(body_, stmt);
  }
  void VisitCoreturnStmt(const clang::CoreturnStmt *stmt) { emitCoreturn(body_, stmt); }

  void VisitDeclStmt(const clang::DeclStmt *stmt) {
    for (const clang::Decl *decl : stmt->decls())
      emitLocalDecl(body_, decl);
  }

  void VisitLabelStmt(const clang::LabelStmt *stmt) {
    placeLabel(body_, stmt->getDecl());
    emitStmt(body_, stmt->getSubStmt());
  }

  void VisitCompoundStmt(const clang::CompoundStmt *stmt) {
    beginDebugBlock(body_, stmt->getLBracLoc());
    {
      const emit::BlockScope scope(body_);
      emitStatementsOf(body_, stmt);
      setLocation(body_, stmt->getRBracLoc());
    }
    endDebugBlock(body_);
  }

  void VisitReturnStmt(const clang::ReturnStmt *stmt) {
    if (!clang::hasSpecificAttr<clang::MustTailAttr>(attributes_)) {
      emitReturn(body_, stmt);
      return;
    }
    const emit::BlockScope temporaries(body_);
    emitTailCall(body_, llvm::cast<clang::CallExpr>(stmt->getRetValue()->IgnoreParenImpCasts()));
  }

  void VisitAttributedStmt(const clang::AttributedStmt *stmt) {
    for (const clang::Attr *attribute : stmt->getAttrs()) {
      const auto *assumption = llvm::dyn_cast<clang::CXXAssumeAttr>(attribute);
      if (assumption && body_.unit.isOptimizing() && body_.unit.language.CXXAssumptions &&
          !assumption->getAssumption()->HasSideEffects(body_.ast))
        body_.builder.CreateAssumption(emitCondition(body_, assumption->getAssumption()));
    }
    attributes_ = stmt->getAttrs();
    const StatementCallHints hints(body_, stmt->getAttrs());
    emit(stmt->getSubStmt());
  }

  void VisitDeferStmt(const clang::DeferStmt *stmt) {
    body_.scopes().push({emit::RunsOn::ExitAndUnwind, {}, [&body = body_, stmt](auto, bool) {
                           withOwnArrayBounds(body, [&] { emitScoped(body, stmt->getBody()); });
                           forgetLabelsIn(body, stmt->getBody());
                         }});
  }

  void VisitIfStmt(const clang::IfStmt *stmt) {
    const bool declares = stmt->getInit() || stmt->getConditionVariable();
    if (declares)
      beginDebugBlock(body_, stmt->getBeginLoc());
    emitIf(stmt);
    if (declares)
      endDebugBlock(body_);
  }

  void emit(const clang::Stmt *stmt) {
    // A declaration gives its variable storage even where control jumps past it.
    if (!body_.isReachable() && !llvm::isa<clang::DeclStmt>(stmt) && !canBeJumpedInto(body_, stmt))
      return;
    const auto *expr = llvm::dyn_cast<clang::Expr>(stmt);
    enterDebugStatement(body_, stmt);
    if (!expr) {
      Visit(stmt);
      leaveDebugStatement(body_, stmt);
      return;
    }
    const emit::ScopeDepth depth = body_.scopes().depth();
    emitDiscarded(body_, expr);
    body_.scopes().leaveExpression(depth);
  }

private:
  void emitIf(const clang::IfStmt *stmt) {
    const emit::BlockScope scope(body_);
    const FinalLocation destructors(body_, stmt->getBeginLoc());
    if (stmt->isConsteval()) {
      emitScoped(body_, stmt->isNegatedConsteval() ? stmt->getThen() : stmt->getElse());
      return;
    }
    if (stmt->getInit())
      emitStmt(body_, stmt->getInit());
    if (const std::optional<const clang::Stmt *> kept = stmt->getNondiscardedCase(body_.ast)) {
      if (stmt->getConditionVariable())
        emitLocalDecl(body_, stmt->getConditionVariable());
      emitScoped(body_, *kept);
      return;
    }
    llvm::BasicBlock *then = body_.makeBlock("if.then");
    llvm::BasicBlock *end = body_.makeBlock("if.end");
    llvm::BasicBlock *otherwise = stmt->getElse() ? body_.makeBlock("if.else") : end;
    emitStatementBranch(body_, stmt->getCond(), stmt->getConditionVariable(), then, otherwise,
                        clang::Stmt::getLikelihood(stmt->getThen(), stmt->getElse()));
    body_.enterIfUsed(then);
    emitScoped(body_, stmt->getThen());
    if (stmt->getElse()) {
      body_.branch(end);
      body_.enterIfUsed(otherwise);
      emitScoped(body_, stmt->getElse());
    }
    body_.enterIfUsed(end);
  }

  Body &body_;
  llvm::ArrayRef<const clang::Attr *> attributes_;
};

} // namespace

void emitStmt(Body &body, const clang::Stmt *stmt) {
  StatementEmitter(body).emit(stmt);
}

void emitScoped(Body &body, const clang::Stmt *stmt) {
  const emit::BlockScope scope(body);
  if (stmt)
    emitStmt(body, stmt);
}

void emitStatementsOf(Body &body, const clang::CompoundStmt *block) {
  emitEach(body, block, {block->body_begin(), block->body_end()});
}

void emitStatementBranch(Body &body, const clang::Expr *condition, const clang::VarDecl *variable,
                         llvm::BasicBlock *ifTrue, llvm::BasicBlock *ifFalse,
                         clang::Stmt::Likelihood likelihood) {
  setLocation(body, condition->getExprLoc());
  if (variable || (body.unit.language.CPlusPlus && usesDefaults(condition))) {
    // A structured binding is tested before it is taken apart.
    if (variable)
      emitVariableWithoutBindings(body, variable);
    const emit::ScopeDepth depth = body.scopes().depth();
    llvm::Value *value = emitCondition(body, condition);
    body.scopes().leaveExpression(depth);
    if (variable)
      emitBindings(body, variable);
    body.builder.CreateCondBr(value, ifTrue, ifFalse);
    body.endBlock();
    return;
  }
  // Other temporaries with destructors come in an ExprWithCleanups, so only hints are left here.
  const emit::BlockScope hints(body);
  emitBranch(body, condition, ifTrue, ifFalse, likelihood);
}

llvm::Value *emitStatementExpression(Body &body, const clang::StmtExpr *expr, Slot slot) {
  const clang::CompoundStmt *block = expr->getSubStmt();
  const clang::QualType type = expr->getType();
  if (type->isVoidType()) {
    emitStmt(body, block);
    return nullptr;
  }
  beginDebugBlock(body, block->getLBracLoc());
  const emit::ScopeDepth depth = body.scopes().depth();
  const clang::Stmt *const *last = block->body_end() - 1;
  emitEach(body, block, {block->body_begin(), last});
  const clang::Stmt *result = *last;
  while (!llvm::isa<clang::Expr>(result)) {
    const auto *label = llvm::dyn_cast<clang::LabelStmt>(result);
    if (label)
      placeLabel(body, label->getDecl());
    result = label ? label->getSubStmt() : llvm::cast<clang::AttributedStmt>(result)->getSubStmt();
  }
  llvm::Value *value = nullptr;
  if (isAggregate(type)) {
    emitInto(body, llvm::cast<clang::Expr>(result), slot);
    endInitialization(body, depth, slot.address, type);
    body.scopes().leave(depth);
  } else {
    value = emitScalar(body, llvm::cast<clang::Expr>(result));
    body.scopes().leaveWithValues(depth);
  }
  endDebugBlock(body);
  return value;
}

} // namespace tenon::lower

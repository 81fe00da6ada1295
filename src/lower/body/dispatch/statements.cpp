// Finds what lowers a statement.
#include "lower/body/features/objc/statements.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/core/call/call_hints.h"
#include "lower/body/core/expr/conditions.h"
#include "lower/body/core/stmt/branches.h"
#include "lower/body/core/stmt/compound.h"
#include "lower/body/core/stmt/loops.h"
#include "lower/body/core/stmt/returns.h"
#include "lower/body/core/stmt/switches.h"
#include "lower/body/dispatch/calls.h"
#include "lower/body/features/asm/statement.h"
#include "lower/body/features/coroutine/coroutine.h"
#include "lower/body/features/exception/exception.h"
#include "lower/body/features/seh/finally_jumps.h"
#include "lower/body/features/seh/structured.h"
#include "lower/body/frame/labels.h"
#include "lower/body/recursion.h"
#include "lower/debug/debug.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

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

  void VisitCompoundStmt(const clang::CompoundStmt *stmt) { emitCompound(body_, stmt); }

  void VisitReturnStmt(const clang::ReturnStmt *stmt) {
    if (!clang::hasSpecificAttr<clang::MustTailAttr>(attributes_) &&
        !returnsAsynchronousCall(body_, stmt)) {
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

  void VisitIfStmt(const clang::IfStmt *stmt) { emitIf(body_, stmt); }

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
  Body &body_;
  llvm::ArrayRef<const clang::Attr *> attributes_;
};

} // namespace

void emitStmt(Body &body, const clang::Stmt *stmt) {
  StatementEmitter(body).emit(stmt);
}

} // namespace tenon::lower

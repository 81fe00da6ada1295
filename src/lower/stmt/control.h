// Loops and switches, and the statements that leave them.
#pragma once

#include "lower/body.h"

#include "clang/AST/StmtCXX.h"

#include <optional>

namespace tenon::lower {

/// `stmt` is a while, do, for or range-based for; `attributes` may hold its pragmas.
void emitLoop(Body &body, const clang::Stmt *stmt, llvm::ArrayRef<const clang::Attr *> attributes);
/// The `llvm.loop` node for a loop's back edge, or null if there is nothing to say.
llvm::MDNode *loopMetadata(Body &body, const clang::Expr *condition,
                           llvm::ArrayRef<const clang::Attr *> attributes);

void emitSwitch(Body &body, const clang::SwitchStmt *stmt);
/// Starts the code of a case, and returns the statement that it labels.
const clang::Stmt *enterCase(Body &body, const clang::SwitchCase *label);

void emitBreakOrContinue(Body &body, const clang::LoopControlStmt *stmt);
void emitReturn(Body &body, const clang::ReturnStmt *stmt);

/// A statement that is a scope of its own, as the body of a loop or an `if` is.
void emitScoped(Body &body, const clang::Stmt *stmt);
/// Branches on the condition of a statement, declaring its variable if it has one.
void emitStatementBranch(Body &body, const clang::Expr *condition, const clang::VarDecl *variable,
                         llvm::BasicBlock *ifTrue, llvm::BasicBlock *ifFalse,
                         clang::Stmt::Likelihood likelihood);

/// The enclosing loops and switches, innermost last.
struct Breakables {
  struct Entry {
    const clang::Stmt *stmt;
    emit::Label exit;
    std::optional<emit::Label> next;
  };
  llvm::SmallVector<Entry> entries;
};

} // namespace tenon::lower

// Statements.
#pragma once

#include "lower/expr/lvalue.h"

namespace tenon::lower {

void emitStmt(Body &body, const clang::Stmt *stmt);
/// The statements of a block, in the current scope.
void emitStatementsOf(Body &body, const clang::CompoundStmt *block);
/// GNU's `({ ... })`. An aggregate result goes to `slot`.
llvm::Value *emitStatementExpression(Body &body, const clang::StmtExpr *expr, Slot slot);

} // namespace tenon::lower

// C++ exceptions and structured exception handling.
#pragma once

#include "lower/expr/lvalue.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace tenon::lower {

/// Tells the emitters how this unit's language and options unwind. Called before any body.
void configureExceptions(Unit &unit);

/// Ends the block.
void emitThrow(Body &body, const clang::CXXThrowExpr *expr);
void emitTry(Body &body, const clang::CXXTryStmt *stmt);
/// The handlers of `stmt` around whatever `emitGuarded` emits. The function-try-block of a
/// constructor or destructor rethrows at the end of each handler.
void emitTryAround(Body &body, const clang::CXXTryStmt *stmt,
                   llvm::function_ref<void()> emitGuarded);
/// Runs `emitGuarded` under the function's `noexcept` or dynamic exception specification.
void emitUnderExceptionSpec(Body &body, llvm::function_ref<void()> emitGuarded);

void emitSehTry(Body &body, const clang::SEHTryStmt *stmt);
void emitSehLeave(Body &body, const clang::SEHLeaveStmt *stmt);
/// _exception_code, _exception_info and _abnormal_termination, by their builtin ID.
llvm::Value *emitSehBuiltin(Body &body, unsigned id, const clang::CallExpr *call);

} // namespace tenon::lower

// Builtin functions, atomic operations and inline assembly.
#pragma once

#include "lower/expr/lvalue.h"

#include <optional>

namespace tenon::lower {

/// A call of the builtin `id`. Returns nothing, having emitted nothing, where it is to be an
/// ordinary call of the library function.
std::optional<Operand> emitBuiltin(Body &body, unsigned id, const clang::CallExpr *call,
                                   Slot result);

/// `llvm.trap` or `llvm.debugtrap`, as -ftrap-function has it.
void emitTrapInstruction(Body &body, llvm::Intrinsic::ID kind);

Operand emitAtomicExpr(Body &body, const clang::AtomicExpr *expr, Slot result = {});
/// Accesses to an lvalue of _Atomic type. An aggregate is loaded into `result`.
Operand loadAtomic(Body &body, const LValue &source, Slot result = {});
void storeAtomic(Body &body, Operand value, const LValue &target);
/// Replaces an _Atomic scalar by `compute` of it, indivisibly.
struct AtomicUpdate {
  llvm::Value *before;
  llvm::Value *after;
};
AtomicUpdate updateAtomic(Body &body, const LValue &target,
                          llvm::function_ref<llvm::Value *(llvm::Value *)> compute);

void emitAsm(Body &body, const clang::AsmStmt *stmt);

} // namespace tenon::lower

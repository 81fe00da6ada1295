// The handlers that the evaluators of scalars, aggregates and lvalues share.
#pragma once

#include "lower/expr/expr.h"

#include "clang/AST/ExprCXX.h"

#include <optional>

namespace tenon::lower {

/// Where `expr` takes its result from one subexpression (parentheses, a comma, a default argument
/// and the like), does the rest of its work and calls `evaluate` on that one. Otherwise false.
bool forwardToResult(Body &body, const clang::Expr *expr,
                     llvm::function_ref<void(const clang::Expr *)> evaluate);
/// The outermost default argument or member initialiser that is being evaluated, or null.
const clang::Expr *enclosingDefault(Body &body);
/// The value of `this`, within lambdas and default member initialisers too.
llvm::Value *emitThis(Body &body);

/// Gives the builder the fast-math flags, rounding and exception behaviour of `options`.
void applyFloatOptions(Body &body, clang::FPOptions options);

/// What an OpaqueBinding recorded. A scalar prvalue has `scalar`; the others have `object`.
struct OpaqueResult {
  llvm::Value *scalar = nullptr;
  LValue object;
};
const OpaqueResult *findOpaque(Body &body, const clang::OpaqueValueExpr *opaque);

/// Branches on a condition, short-circuiting. A constant condition leaves one block unused.
void emitBranch(Body &body, const clang::Expr *condition, llvm::BasicBlock *ifTrue,
                llvm::BasicBlock *ifFalse,
                clang::Stmt::Likelihood likelihood = clang::Stmt::LH_None);
/// Runs `evaluate` on each arm of `?:` that can be reached, and joins the values that it returns.
llvm::Value *emitChoice(Body &body, const clang::AbstractConditionalOperator *choice,
                        llvm::function_ref<llvm::Value *(const clang::Expr *)> evaluate);
llvm::Value *emitScalarChoice(Body &body, const clang::AbstractConditionalOperator *choice);
LValue emitLValueChoice(Body &body, const clang::AbstractConditionalOperator *choice);
llvm::Value *emitLogical(Body &body, const clang::BinaryOperator *logical);
/// A scalar of `type` compared with zero.
llvm::Value *isNonZero(Body &body, llvm::Value *value, clang::QualType type);

llvm::Value *emitScalarCast(Body &body, const clang::CastExpr *cast);
/// A cast between pointers to a base and to a derived class.
Address emitPointerToClassCast(Body &body, const clang::CastExpr *cast);

/// An assignment or an increment: the object, and the value that the expression yields.
struct Assigned {
  LValue target;
  llvm::Value *value = nullptr;
};
Assigned emitAssignment(Body &body, const clang::BinaryOperator *assignment);
Assigned emitIncrement(Body &body, const clang::UnaryOperator *increment);

llvm::Value *emitVectorList(Body &body, const clang::InitListExpr *list);
llvm::Value *emitShuffle(Body &body, const clang::ShuffleVectorExpr *shuffle);
LValue emitSwizzle(Body &body, const clang::ExtVectorElementExpr *swizzle);

/// Braced or parenthesised initialisation of a record or an array.
void emitAggregateList(Body &body, const clang::Expr *list, Slot slot);
void emitArrayCopyLoop(Body &body, const clang::ArrayInitLoopExpr *loop, Slot slot);
llvm::Value *arrayCopyIndex(Body &body);
void emitLambda(Body &body, const clang::LambdaExpr *lambda, Slot slot);
void emitThreeWayComparison(Body &body, const clang::BinaryOperator *comparison, Slot slot);

LValue emitDeclReference(Body &body, const clang::DeclRefExpr *reference);
/// A local variable, as its name would denote it here, in a lambda or a block too.
LValue emitVariableByName(Body &body, const clang::VarDecl *variable);
/// A named object or function, given how the expression `use` that names it uses it.
LValue emitNamedObject(Body &body, const clang::ValueDecl *decl, const clang::Expr *use,
                       clang::NonOdrUseReason reason);
/// The value of the variable that `expr` names, where it is known and need not be loaded.
llvm::Constant *tryFoldVariable(Body &body, const clang::Expr *expr);
LValue emitMaterialized(Body &body, const clang::MaterializeTemporaryExpr *temporary);

/// The object that the reference stored in `reference` refers to.
LValue referentOf(Body &body, const LValue &reference);
/// Element `index`, an i64, of the array at `first`.
Address elementOf(Body &body, Address first, clang::QualType element, llvm::Value *index);
/// Tells the optimiser that a stack slot comes alive, and returns the hint that ends its life.
std::optional<emit::Cleanup> startLifetime(Body &body, Address slot);

/// Reports an expression that has no lowering.
void refuseExpression(Body &body, const clang::Expr *expr);

} // namespace tenon::lower

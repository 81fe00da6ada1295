// Evaluating expressions.
#pragma once

#include "lower/expr/lvalue.h"

#include "clang/AST/Expr.h"

namespace tenon::lower {

/// Whether values of `type` live in memory: records and arrays, atomic or not.
bool isAggregate(clang::QualType type);

/// A prvalue that is no aggregate, in its value form. Null for void.
llvm::Value *emitScalar(Body &body, const clang::Expr *expr);
/// The same for a full-expression, whose temporaries end here even if Sema has not marked it.
llvm::Value *emitFullScalar(Body &body, const clang::Expr *expr);
/// Initialises `slot` from an aggregate. No destructor is registered.
void emitInto(Body &body, const clang::Expr *expr, Slot slot);
/// Evaluates an aggregate into a new temporary, destroyed with the full-expression.
Address emitTemporary(Body &body, const clang::Expr *expr);
/// A glvalue, or an aggregate prvalue as a temporary.
LValue emitLValue(Body &body, const clang::Expr *expr);
/// Any expression: the address of a glvalue as a scalar, a scalar, or a temporary.
Operand emitOperand(Body &body, const clang::Expr *expr);
/// Evaluates for side effects alone.
void emitDiscarded(Body &body, const clang::Expr *expr);
/// The object that a pointer expression points to, with the best alignment known.
LValue emitPointee(Body &body, const clang::Expr *pointer);

/// A full-expression as one that leaves its temporaries to the caller.
const clang::Expr *withoutCleanups(const clang::Expr *expr);
/// Initialises an object of any type: binds a reference, stores a scalar or builds an aggregate.
void emitInitializer(Body &body, const clang::Expr *init, const LValue &target,
                     bool mayOverlap = false);
/// Initialises the first `count` elements of an array from a list or a string literal, filler
/// included, and destroys the finished ones if one throws. `count` may be a run-time value.
void emitArrayInitializer(Body &body, const clang::Expr *init, Address first,
                          clang::QualType element, llvm::Value *count);

/// A scalar expression compared with zero, as an i1.
llvm::Value *emitCondition(Body &body, const clang::Expr *condition);
/// Converts between arithmetic, pointer and complex types as an implicit conversion would.
llvm::Value *convertScalar(Body &body, llvm::Value *value, clang::QualType from,
                           clang::QualType to);

/// A stack slot for an object of `type`.
Address allocateObject(Body &body, clang::QualType type, const llvm::Twine &name = "");
/// The same, telling the optimiser that it is dead once the current scope is left.
Address allocateTemporary(Body &body, clang::QualType type, const llvm::Twine &name = "");

/// Evaluates the source of `opaque` once; uses of it yield that result while this object lives.
class OpaqueBinding {
public:
  OpaqueBinding(Body &body, const clang::OpaqueValueExpr *opaque);
  OpaqueBinding(Body &body, const clang::OpaqueValueExpr *opaque, const LValue &object);
  OpaqueBinding(const OpaqueBinding &) = delete;
  OpaqueBinding &operator=(const OpaqueBinding &) = delete;
  ~OpaqueBinding();

private:
  Body &body_;
  const clang::OpaqueValueExpr *opaque_;
};

/// Makes `object` the `this` of default member initialisers while this object lives.
class InitializedObject {
public:
  InitializedObject(Body &body, llvm::Value *object);
  InitializedObject(const InitializedObject &) = delete;
  InitializedObject &operator=(const InitializedObject &) = delete;
  ~InitializedObject();

private:
  Body &body_;
  llvm::Value *outer_;
};

/// Gives the builder the floating-point rules in force at `expr` while this object lives.
class FloatRules {
public:
  FloatRules(Body &body, const clang::Expr *expr);

private:
  llvm::IRBuilderBase::FastMathFlagGuard saved_;
};

} // namespace tenon::lower

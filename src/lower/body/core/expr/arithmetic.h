// Arithmetic on values that are already evaluated.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

struct TypedValue {
  llvm::Value *value;
  clang::QualType type;
};

/// A binary operator that neither assigns, compares nor short-circuits.
struct Arithmetic {
  clang::BinaryOperatorKind opcode;
  TypedValue left;
  TypedValue right;
  clang::QualType resultType;
  /// The expression whose floating-point rules apply.
  const clang::Expr *source;
};

/// Whether -ftrapv checks sums, differences and products of `type`.
bool trapsOnOverflow(const Body &body, clang::QualType type);
llvm::Value *emitArithmetic(Body &body, const Arithmetic &operation);
/// One operand may be real.
llvm::Value *emitComplexArithmetic(Body &body, const Arithmetic &operation);
/// A relational or equality operator, as an i1 or a vector of them.
llvm::Value *emitComparison(Body &body, clang::BinaryOperatorKind opcode, TypedValue left,
                            TypedValue right);
llvm::Value *emitNegation(Body &body, TypedValue operand, const clang::Expr *source);

enum class Direction : uint8_t { Forward, Backward };
/// `pointer + index` or `pointer - index`, for a pointer to `element`.
llvm::Value *advancePointer(Body &body, llvm::Value *pointer, clang::QualType element,
                            llvm::Value *index, clang::QualType indexType, Direction direction);

/// The type in which arithmetic on `type` is done: float for the 16-bit formats, where the target
/// has no instructions for them and rounds only at assignments and casts. Likewise long double for
/// what the x87 computes.
clang::QualType evaluationType(Body &body, clang::QualType type);
/// Evaluates `expr` in its evaluation type.
TypedValue emitWithExcessPrecision(Body &body, const clang::Expr *expr);

llvm::Value *makeComplex(Body &body, llvm::Value *real, llvm::Value *imaginary);

} // namespace tenon::lower

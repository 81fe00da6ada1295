// One call of a NEON builtin, decoded.
//
// The thousands of intrinsics in <arm_neon.h> are written in about 1,200 builtins, and those are
// some 200 operations on different types. A builtin's name says which operation it is:
//
//   v qrdmulh q _lane _v          v cvt h _n _s32_f16
//     |       | |     |             |   | |  |
//     stem    | words types       stem  | |  types
//             size                   size words
//
// The stem and the words find a `NeonRow`. The size (q for 16 bytes; b, h, s or d for a scalar) is
// left out, unless a row asks for it. Most builtins take every vector as bytes, and have a last
// argument of flags for the real type. The others have it in their names. Either way a handler gets
// operands of their real types, and seldom cares whether they are vectors or scalars.
#pragma once

#include "lower/body/features/builtin/table/builtin_call.h"

namespace tenon::lower {

struct NeonCall;

struct NeonRow {
  /// The operations, spelled as the names of a `BuiltinRow` are.
  llvm::StringRef names;
  /// Returns null if the builtin has no value.
  llvm::Value *(*emit)(NeonCall &call);
  /// The intrinsic that the handler uses, as `NeonCall::intrinsicNamed` reads it.
  llvm::StringRef intrinsic = "";
  /// The elements of each vector operand, the last letter serving for the rest: `=` those of the
  /// call's type, `w` twice as wide, `n` half as wide, `i` integers as wide, `f` floats as wide,
  /// `b` bytes, `h` halves and `B` bfloats.
  llvm::StringRef elements = "=";
};

/// A kind of element, by the letter that starts the instructions for it.
enum class NeonKind : char { Signed = 's', Unsigned = 'u', Float = 'f', Polynomial = 'p' };

struct NeonCall {
  /// `pattern` is what follows "llvm.aarch64.neon.", or else a whole name. In it `?` is the letter
  /// of `kind`, and `*` is the operation. After a `|` comes another pattern, for floats.
  llvm::Intrinsic::ID intrinsicNamed(llvm::StringRef pattern) const;
  llvm::Value *run(llvm::StringRef pattern, llvm::Type *type,
                   llvm::ArrayRef<llvm::Value *> values) const;
  /// Calls the row's intrinsic on the operands.
  llvm::Value *run(llvm::Type *type) const { return run(row.intrinsic, type, operands); }

  /// Removes the last operand, which Sema has checked to be a constant.
  unsigned takeImmediate();
  bool isSigned() const { return kind == NeonKind::Signed; }
  bool isFloat() const { return kind == NeonKind::Float; }

  const BuiltinCall &builtin;
  llvm::IRBuilder<> &builder;
  const NeonRow &row;
  /// The name that found the row.
  llvm::StringRef operation;
  /// The types that end the builtin's name, such as "s32" and "f16", or just "v".
  llvm::ArrayRef<llvm::StringRef> suffixes;

  NeonKind kind = NeonKind::Signed;
  /// The vector that the flags describe, which is mostly the result. Without flags, the element
  /// that the name gives.
  llvm::Type *type = nullptr;
  /// The builtin's own type. A vector has the elements of `type`.
  llvm::Type *result = nullptr;
  /// The arguments, but for the flags and the pointers.
  llvm::SmallVector<llvm::Value *, 6> operands = {};
  /// The pointers. A builtin with several vectors as its result stores them through the first.
  llvm::SmallVector<Address, 2> addresses = {};
};

/// Finds the call's types, and evaluates its arguments.
void decodeNeonArguments(NeonCall &call);

/// The element that a suffix such as "u8" or "bf16" names. Null for any other word.
llvm::Type *neonElementNamed(llvm::LLVMContext &context, llvm::StringRef suffix);
llvm::Type *floatOfWidth(llvm::LLVMContext &context, unsigned bits);
/// A vector of `element` that is as large as `type`. A scalar or void stays as it is.
llvm::Type *withElements(llvm::Type *type, llvm::Type *element);
unsigned lanesOf(const llvm::Type *vector);
/// The lanes of `low` followed by those of `high`.
llvm::Value *joinVectors(llvm::IRBuilderBase &builder, llvm::Value *low, llvm::Value *high);

/// The handler that only calls the row's intrinsic.
llvm::Value *emitNeonIntrinsic(NeonCall &call);

} // namespace tenon::lower

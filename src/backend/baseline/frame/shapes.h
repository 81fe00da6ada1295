// Where a value of each type can be held.
#pragma once

#include "backend/baseline/x86/operands.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

namespace tenon::backend::baseline {

struct Shape {
  enum Kind : uint8_t {
    /// A pointer or an integer of up to 64 bits, in a general register. The bits above its own
    /// have no meaning, so whatever depends on them extends it first.
    Word,
    /// A `float`, a `double`, a `__float128` or a vector of 8 or 16 bytes, in an SSE register.
    Sse,
    /// The others stay in memory. This is an integer of 65 to 128 bits.
    Pair,
    X87,
    Aggregate,
    /// No value at all, as for a label or the result of a `void` function.
    Empty,
    Unknown
  };

  Kind kind;
  /// Zero for an aggregate.
  uint8_t bits = 0;

  bool isInRegister() const { return kind <= Sse; }
  Bank bank() const { return kind == Word ? Bank::General : Bank::Sse; }
  /// The size of the operand that holds it.
  unsigned size() const { return bits > 64 ? 16 : operandSizeFor(bits); }
  /// Whether an operand of that size holds nothing else.
  bool isWhole() const { return bits == 8 * size(); }
};

Shape shapeOfRarer(const llvm::Type &type);

inline Shape shapeOf(const llvm::Type &type) {
  if (type.isIntegerTy() && type.getIntegerBitWidth() <= 64)
    return {Shape::Word, static_cast<uint8_t>(type.getIntegerBitWidth())};
  if (type.isPointerTy() && llvm::cast<llvm::PointerType>(type).getAddressSpace() == 0)
    return {Shape::Word, 64};
  return shapeOfRarer(type);
}

/// A part of a value that is no aggregate.
struct Leaf {
  Shape shape;
  int32_t offset;
};

/// The type's shape must be known. A type that is no aggregate is its own leaf.
llvm::SmallVector<Leaf, 4> leavesOf(const llvm::DataLayout &layout, llvm::Type &type);

} // namespace tenon::backend::baseline

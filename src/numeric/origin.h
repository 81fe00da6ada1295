// Origins in IR, and the comparisons of size that choose between them.
//
// An origin is an integer as wide as its number, with the gain where the number has its exponent.
// Sizes are compared as integers too. So a vector loop works in lanes of one width, and scalar code
// leaves the floating-point units to the errors.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace tenon::numeric {

/// The types wider than double: the x87's, and IEEE quad.
inline bool isExtended(const llvm::Type *type) {
  return type->isX86_FP80Ty() || type->isFP128Ty();
}

/// The origins of the numbers of one scalar or vector type. An extended type has a double's.
class Origins {
public:
  Origins(llvm::IRBuilderBase &builder, llvm::Type *number);

  /// To and from the 32 bits in which the runtime takes an origin.
  llvm::Value *packed(llvm::Value *origin) const;
  llvm::Value *unpacked(llvm::Value *packed) const;
  /// The origin that blames the rounding of `site`, an i32.
  llvm::Value *ofRounding(llvm::Value *site) const;
  /// `inherited`, unless `site` has a greater gain, in making `sum` from `addend`.
  llvm::Value *afterCancelling(llvm::Value *inherited, llvm::Value *site, llvm::Value *addend,
                               llvm::Value *sum) const;
  /// Whether one cancellation took half of the digits or more.
  llvm::Value *isGrave(llvm::Value *origin) const;

  /// An integer that orders magnitudes, with the NaNs above infinity.
  llvm::Value *sizeOf(llvm::Value *number) const;
  /// Roughly the same, except that a NaN is no greater than infinity.
  llvm::Value *modestSizeOf(llvm::Value *number) const;
  llvm::Value *greatestFiniteSize() const;

  llvm::Value *choose(llvm::Value *condition, llvm::Value *ifTrue, llvm::Value *ifFalse) const;
  llvm::Value *greater(llvm::Value *left, llvm::Value *right) const;

private:
  llvm::Value *bitsOf(llvm::Value *number, uint64_t mask) const;
  llvm::Value *placed(llvm::Value *site, uint64_t addend) const;

  llvm::IRBuilderBase &builder_;
  llvm::Type *type_;
  unsigned fractionBits_;
  uint64_t magnitudeMask_;
  uint64_t exponentMask_;
};

/// The type with an origin wherever `type` has a number.
llvm::Type *originType(llvm::Type *type);

} // namespace tenon::numeric

// Where LLVM's C convention puts each leaf of the arguments and of the result, on x86-64 Linux.
//
// `abi/callconv` has already turned the source's types into those of the IR. What is left to decide
// is which register or which bytes of the stack each of these gets.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

constexpr unsigned sseArgumentCount = 8;
/// In a variadic function's register save area, the SSE registers come after the general ones.
constexpr int32_t savedGeneralSize = 8 * std::size(argumentRegisters);

/// An integer of 128 bits is two of these, of a word each.
struct Piece {
  Leaf leaf;
  /// None if it is on the stack: that of the x87 for a result, and the usual one otherwise.
  Reg reg;
  int32_t stackOffset = 0;
};

using Pieces = llvm::SmallVector<Piece, 2>;

class ArgumentPlanner {
public:
  explicit ArgumentPlanner(Unit &unit) : unit_(unit) {}

  Pieces place(llvm::Type &type);
  /// The offset of a copy that is passed on the stack.
  int32_t placeCopy(llvm::Type &type, llvm::MaybeAlign align);

  unsigned generalCount = 0;
  unsigned sseCount = 0;
  uint64_t stackSize = 0;
  llvm::Align alignment = stackAlignment;

  /// Those that are left for a function's variadic arguments, with their offsets in the save area.
  llvm::SmallVector<std::pair<Reg, int32_t>, 16> unnamedRegisters(Bank bank) const;

private:
  void placeLeaf(const Leaf &leaf, Pieces &pieces);
  int32_t placeOnStack(uint64_t size, llvm::Align align);

  Unit &unit_;
};

Pieces placeResult(Unit &unit, llvm::Type &type);

Extension extensionIn(llvm::AttributeSet attributes);

/// Refuses a convention that is not the C one under another name.
void vetConvention(Unit &unit, llvm::CallingConv::ID convention);

} // namespace tenon::backend::baseline

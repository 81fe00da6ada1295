// Where LLVM's C convention puts each leaf of the arguments and of the result, on x86-64 Linux.
#include "backend/baseline/select/convention.h"

namespace tenon::backend::baseline {
namespace {

std::array<Leaf, 2> halvesOf(const Leaf &pair) {
  return {Leaf{{Shape::Word, 64}, pair.offset},
          Leaf{{Shape::Word, static_cast<uint8_t>(pair.shape.bits - 64)}, pair.offset + 8}};
}

bool hasNarrowVector(const llvm::Type &type) {
  return type.isVectorTy()
             ? shapeOf(type).bits == 64
             : llvm::any_of(llvm::make_pointee_range(type.subtypes()), hasNarrowVector);
}

} // namespace

int32_t ArgumentPlanner::placeOnStack(uint64_t size, llvm::Align align) {
  const uint64_t offset = llvm::alignTo(stackSize, align);
  alignment = std::max(alignment, align);
  stackSize = offset + llvm::alignTo(size, 8);
  if (align.value() >= Frame::limit || size >= Frame::limit || stackSize >= Frame::limit) {
    unit_.refuse("an argument so large or so aligned");
    stackSize = 0;
  }
  return static_cast<int32_t>(offset);
}

void ArgumentPlanner::placeLeaf(const Leaf &leaf, Pieces &pieces) {
  const Shape::Kind kind = leaf.shape.kind;
  if (kind == Shape::Pair) {
    for (const Leaf &half : halvesOf(leaf))
      placeLeaf(half, pieces);
  } else if (kind == Shape::Word && generalCount < std::size(argumentRegisters)) {
    pieces.push_back({leaf, argumentRegisters[generalCount++]});
  } else if (kind == Shape::Sse && sseCount < sseArgumentCount) {
    pieces.push_back({leaf, xmm(sseCount++)});
  } else {
    const unsigned size = std::max(leaf.shape.size(), 8U);
    pieces.push_back({leaf, Reg::None, placeOnStack(size, llvm::Align(size))});
  }
}

Pieces ArgumentPlanner::place(llvm::Type &type) {
  Pieces pieces;
  const uint64_t stackBefore = stackSize;
  // Of the integers that have two halves, only `__int128` itself keeps them together.
  if (type.isIntegerTy(128) && generalCount + 2 > std::size(argumentRegisters)) {
    const int32_t offset = placeOnStack(16, llvm::Align(16));
    for (const Leaf &half : halvesOf({shapeOf(type), 0}))
      pieces.push_back({half, Reg::None, offset + half.offset});
  } else if (!type.isAggregateType()) {
    placeLeaf({shapeOf(type), 0}, pieces);
  } else {
    for (const Leaf &leaf : leavesOf(unit_.layout, type))
      placeLeaf(leaf, pieces);
  }
  // The psABI gives such a vector eight bytes of the stack, and LLVM sixteen.
  if (stackSize != stackBefore && hasNarrowVector(type))
    unit_.refuse("an argument on the stack of type", type);
  return pieces;
}

int32_t ArgumentPlanner::placeCopy(llvm::Type &type, llvm::MaybeAlign align) {
  const uint64_t size = unit_.layout.getTypeAllocSize(&type);
  if (!align || size == 0)
    unit_.refuse("a copied argument without an alignment or a size");
  return placeOnStack(size, std::max(align.valueOrOne(), llvm::Align(8)));
}

llvm::SmallVector<std::pair<Reg, int32_t>, 16> ArgumentPlanner::unnamedRegisters(Bank bank) const {
  llvm::SmallVector<std::pair<Reg, int32_t>, 16> registers;
  if (bank == Bank::General)
    for (const int32_t number : llvm::seq<int32_t>(generalCount, std::size(argumentRegisters)))
      registers.emplace_back(argumentRegisters[number], 8 * number);
  else
    for (const int32_t number : llvm::seq<int32_t>(sseCount, sseArgumentCount))
      registers.emplace_back(xmm(number), savedGeneralSize + 16 * number);
  return registers;
}

Pieces placeResult(Unit &unit, llvm::Type &type) {
  Pieces pieces;
  unsigned general = 0;
  unsigned sse = 0;
  unsigned x87 = 0;
  const auto addWord = [&](const Leaf &leaf) {
    pieces.push_back({leaf, general++ == 0 ? Reg::Rax : Reg::Rdx});
  };
  for (const Leaf &leaf : leavesOf(unit.layout, type)) {
    if (leaf.shape.kind == Shape::Word) {
      addWord(leaf);
    } else if (leaf.shape.kind == Shape::Pair) {
      llvm::for_each(halvesOf(leaf), addWord);
    } else {
      const bool isSse = leaf.shape.kind == Shape::Sse;
      pieces.push_back({leaf, isSse ? xmm(sse % 2) : Reg::None});
      ++(isSse ? sse : x87);
    }
  }
  if (general <= 2 && sse <= 2 && x87 <= 2)
    return pieces;
  unit.refuse("a result of type", type);
  return {};
}

Extension extensionIn(llvm::AttributeSet attributes) {
  if (attributes.hasAttribute(llvm::Attribute::SExt))
    return Extension::Sign;
  return attributes.hasAttribute(llvm::Attribute::ZExt) ? Extension::Zero : Extension::Any;
}

void vetConvention(Unit &unit, llvm::CallingConv::ID convention) {
  if (convention != llvm::CallingConv::C && convention != llvm::CallingConv::Fast &&
      convention != llvm::CallingConv::X86_64_SysV)
    unit.refuse("the calling convention " + llvm::Twine(convention));
}

} // namespace tenon::backend::baseline

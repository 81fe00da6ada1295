// The stack frame of one function.
//
//     rbp + 16    arguments that came on the stack
//     rbp + 8     the return address
//     rbp         the caller's rbp
//                 the stack protector's guard, then the arrays that it protects
//                 the other variables
//                 values that are not in a register, as they are met
//                 what `alloca` takes at run time
//     rsp         the arguments of calls
//
// No other register is saved, and `rbp` always has this meaning, so every function is unwound in
// the same way.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Alignment.h"

namespace tenon::backend::baseline {

constexpr llvm::Align stackAlignment = llvm::Align::Constant<16>();
constexpr int32_t firstStackArgument = 16;

/// Each kind can do all that those before it can.
enum class FrameKind : uint8_t {
  /// A function that calls nothing may keep its frame in the 128 bytes below `rsp`.
  InRedZone,
  Usual,
  /// After `setjmp`, a value can be needed again when its last use has been passed.
  WithoutSharedSlots
};

class Frame {
public:
  explicit Frame(FrameKind kind) : kind(kind), needed_(kind) {}

  const FrameKind kind;
  void require(FrameKind needed) { needed_ = std::max(needed_, needed); }
  /// If this turns out to differ from `kind`, the function must be compiled again.
  FrameKind needed() const { return size_ > 128 ? std::max(needed_, FrameKind::Usual) : needed_; }

  /// Returns an offset from `rbp`, which has no meaning once the frame is too large.
  int32_t allocate(uint64_t size, llvm::Align alignment) {
    size_ = std::min(llvm::alignTo(size_ + std::clamp<uint64_t>(size, 1, limit), alignment), limit);
    return -static_cast<int32_t>(size_);
  }

  /// Room for a value, which `release` may hand to a later one.
  int32_t allocateSlot(unsigned size) {
    if (size <= 16 && !freeSlots(size).empty())
      return freeSlots(size).pop_back_val();
    return size <= 8 ? allocate(8, llvm::Align(8))
                     : allocate(llvm::alignTo(size, 16), stackAlignment);
  }
  void release(int32_t slot, unsigned size) {
    if (size <= 16 && kind != FrameKind::WithoutSharedSlots)
      freeSlots(size).push_back(slot);
  }

  void reserveArguments(uint64_t size, llvm::Align alignment) {
    argumentsAlignment_ = std::max(argumentsAlignment_, alignment);
    argumentsSize_ = std::max(argumentsSize_, std::min(llvm::alignTo(size, stackAlignment), limit));
  }

  uint32_t argumentsSize() const { return argumentsSize_; }
  llvm::Align argumentsAlignment() const { return argumentsAlignment_; }
  /// How far `rsp` is below `rbp`, before it is aligned for the arguments.
  uint32_t size() const { return llvm::alignTo(size_, stackAlignment) + argumentsSize_; }
  bool isTooLarge() const { return size() >= limit; }

  static constexpr uint64_t limit = uint64_t{1} << 29;

private:
  llvm::SmallVectorImpl<int32_t> &freeSlots(unsigned size) { return freeSlots_[size > 8]; }

  uint64_t size_ = 0;
  uint64_t argumentsSize_ = 0;
  llvm::Align argumentsAlignment_ = stackAlignment;
  llvm::SmallVector<int32_t, 8> freeSlots_[2];
  FrameKind needed_;
};

} // namespace tenon::backend::baseline

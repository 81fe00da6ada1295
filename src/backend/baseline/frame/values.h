// Where each value of a function is, as its instructions are compiled one by one.
//
// This is the register allocator. It relies on the form of unoptimised IR, where variables live in
// memory and nearly every value is used once, in the block that made it.
//
//  - A value stays in the register in which it was computed until its last use in that block. If
//    the register is needed before then, the value is spilled to a slot, and is read from there.
//  - A value that another block uses is stored in a slot of its own as soon as it is made. So no
//    register holds anything between blocks, and their order does not matter.
//  - The address of a variable is never computed until it is used, and neither is a constant.
//
// An instruction asks for its operands and for temporaries. Each register that it is given is
// pinned: nothing else takes it until `finish`. Asking can spill, so an instruction whose code has
// jumps of its own must ask for everything before the first of them.
#pragma once

#include "backend/baseline/frame/frame.h"
#include "backend/baseline/frame/shapes.h"
#include "backend/baseline/unit/unit.h"
#include "backend/baseline/x86/assembler.h"

#include "llvm/IR/Instructions.h"

#include <array>

namespace tenon::backend::baseline {

constexpr Reg argumentRegisters[] = {Reg::Rdi, Reg::Rsi, Reg::Rdx, Reg::Rcx, Reg::R8, Reg::R9};

/// Whether a truth value is sure to fill its byte with 0 or 1.
inline bool isWholeByte(const llvm::Value &value) {
  return value.getType()->isIntegerTy(1) &&
         llvm::isa<llvm::CmpInst, llvm::PHINode, llvm::ConstantInt>(value);
}

class Values {
public:
  Values(Unit &unit, Assembler &code, Frame &frame) : unit_(unit), code_(code), frame_(frame) {}

  void beginBlock(const llvm::BasicBlock &block);
  /// Counts the uses that `instruction` made of its operands, and unpins every register.
  void finish(const llvm::Instruction &instruction);
  /// For an instruction that has done with the registers that it was given so far.
  void unpin() { pinned_ = lent_.registers; }
  void unpinAllBut(Reg reg) { pinned_ = lent_.registers | bit(reg); }

  /// A register that holds `value`, and must not be changed.
  Reg read(const llvm::Value &value);
  /// A register that holds `value`, and may be changed. `value` cannot be asked for again.
  Reg take(const llvm::Value &value);
  /// As `take`, with the integer extended to 64 bits.
  Reg takeExtended(const llvm::Value &value, Extension extension);
  /// `reg` must be pinned or a scratch register. This never spills.
  void loadInto(Reg reg, const llvm::Value &value);
  /// Where an instruction can read `size` bytes that begin with `value`.
  Operand operand(const llvm::Value &value, unsigned size);
  /// What `pointer` points to.
  Operand pointee(const llvm::Value &pointer);
  /// Where a value is whose shape keeps it out of registers.
  Operand memoryOf(const llvm::Value &value);
  /// Makes `value`, which is in `from`, a number of 64 bits.
  void extend(Reg reg, const Operand &from, const llvm::Value &value, Extension extension);
  /// The offset from `rbp` that `pointer` is known to equal.
  std::optional<int32_t> frameAddressOf(const llvm::Value &pointer) const;
  /// The slot of a value that has one for the whole function.
  std::optional<int32_t> lastingSlotOf(const llvm::Value &value) const;

  Reg temporary(Bank bank = Bank::General);
  /// A temporary, and if it can be, the one in which a call will want the result.
  Reg temporaryFor(const llvm::Instruction &result, Bank bank);
  /// Makes these registers temporaries. It must come before the instruction asks for any other.
  void claim(std::initializer_list<Reg> registers);
  /// Memory of up to 16 bytes, until `finish`.
  Operand scratchSlot();

  /// `value` is what a pinned register holds, plus `addend`.
  void define(const llvm::Value &value, Reg reg, int32_t addend = 0);
  /// Returns the place that the value is to be stored in.
  Operand defineInMemory(const llvm::Value &value);
  /// The value is at this offset from `rbp`, and stays there.
  void defineInFrame(const llvm::Value &value, int32_t offset);
  /// The value is the sum of `rbp` and this offset.
  void defineFrameAddress(const llvm::Value &value, int32_t offset);
  /// The value is in memory, where the next instruction alone will read it. If the address needs a
  /// register, that instruction must claim none and make no call. An address is lent as the place
  /// that it points to, if the next instruction will give it to `pointee`.
  void lend(const llvm::Value &value, const Operand &place) {
    lent_ = {&value, place, registersOf(place)};
  }

  struct Transfer {
    Reg to;
    const llvm::Value *value;
    /// For a value that is kept in memory, the part of it that is wanted.
    Leaf leaf;
  };
  /// Fills the registers of a call that `instruction` makes, and saves what outlives it. No operand
  /// can be asked for afterwards.
  void enterCall(const llvm::Instruction &instruction, llvm::ArrayRef<Transfer> transfers);

private:
  struct Content {
    const llvm::Value *value;
    /// Those still to come in this block.
    uint32_t uses;
    /// What is yet to be added to the register.
    int32_t addend;
    bool hasSlot;
  };

  struct Home {
    enum Kind : uint8_t { Address, Lasting, Temporary };
    Kind kind;
    uint16_t size;
    int32_t offset;
    uint32_t uses;
  };

  struct Uses {
    uint32_t inBlock = 0;
    bool areElsewhere = false;
  };

  static constexpr uint32_t bit(Reg reg) { return 1U << static_cast<unsigned>(reg); }
  static constexpr uint32_t registersOf(const Operand &place) {
    return (place.base == Reg::None ? 0 : bit(place.base)) |
           (place.index == Reg::None ? 0 : bit(place.index));
  }
  Content &contentOf(Reg reg) { return contents_[static_cast<unsigned>(reg)]; }
  Reg registerOf(const llvm::Value &value) const;
  Reg freeRegister(Bank bank) const;
  Reg pin(Reg reg);
  void settle(Reg reg);
  void spill(Reg reg);
  Uses usesOf(const llvm::Value &value) const;
  unsigned slotSizeOf(const llvm::Value &value) const;
  Home &lastingHomeOf(const llvm::Value &value);
  Home homeOf(const llvm::Value &value);
  void moveAtOnce(llvm::ArrayRef<Transfer> transfers);

  Unit &unit_;
  Assembler &code_;
  Frame &frame_;
  const llvm::BasicBlock *block_ = nullptr;
  /// Only those of occupied registers have a meaning.
  std::array<Content, 32> contents_;
  uint32_t occupied_ = 0;
  uint32_t pinned_ = 0;
  llvm::SmallDenseMap<const llvm::Value *, Home, 32> homes_;
  unsigned temporaryCount_ = 0;
  struct {
    const llvm::Value *value = nullptr;
    Operand place = Reg::None;
    uint32_t registers = 0;
  } lent_;
  llvm::SmallVector<int32_t, 2> scratchSlots_;
};

} // namespace tenon::backend::baseline

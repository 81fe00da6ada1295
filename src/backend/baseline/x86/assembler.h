// Encodes x86-64 instructions at the end of a section.
//
// Sizes are in bytes. An instruction of four bytes clears the upper half of its register, and a
// narrower one leaves the rest alone. No move changes the flags.
#pragma once

#include "backend/baseline/x86/opcodes.h"
#include "backend/baseline/x86/operands.h"

namespace tenon::backend::baseline {

enum class Label : uint32_t {};

class Assembler {
public:
  /// The first `labelCount` labels exist from the start.
  Assembler(Section &section, unsigned labelCount)
      : section_(section), bytes_(section.bytes), labels_(labelCount, unplaced) {}

  uint32_t position() const { return bytes_.size(); }

  void emit(Opcode opcode, unsigned size, Reg reg, const Operand &operand) {
    encode(opcode, size, numberOf(reg), operand, 0);
  }
  void emit(ExtendedOpcode extended, const Operand &operand) {
    encode(extended.opcode, 4, extended.extension, operand, 0);
  }
  void emit(op::Plain instruction);
  /// For an opcode whose form for bytes is the one before it.
  void emitSized(Opcode opcode, unsigned size, Reg reg, const Operand &operand);
  void emitWithByte(Opcode opcode, Reg reg, const Operand &operand, uint8_t immediate);
  /// An SSE instruction that has no general register.
  void sse(Opcode opcode, Reg reg, const Operand &operand) { emit(opcode, 4, reg, operand); }

  /// Copies a whole register, or eight bytes from one bank to the other.
  void move(Reg to, Reg from);
  /// Into a general register, what is above the loaded bytes becomes zero.
  void load(Reg to, const Operand &from, unsigned size);
  void store(const Operand &to, Reg from, unsigned size);
  void loadImmediate(Reg to, uint64_t value);
  void loadAbsoluteAddress(Reg to, Symbol &symbol, int64_t addend);
  void storeImmediate(const Operand &to, int32_t value, unsigned size);
  void loadAddress(Reg to, const Operand &place);
  /// Makes the low `bits` bits of `from` a number of 64 bits. It may change the flags.
  void extend(Reg to, const Operand &from, unsigned bits, Extension extension);

  void arithmetic(Arithmetic operation, unsigned size, Reg reg, const Operand &operand);
  void arithmeticImmediate(Arithmetic operation, unsigned size, const Operand &operand,
                           int32_t value);
  void multiplyImmediate(unsigned size, Reg to, const Operand &from, int32_t value);
  void unary(Unary operation, unsigned size, const Operand &operand);
  void shift(Shift operation, unsigned size, Reg reg, unsigned count);
  void shiftByCl(Shift operation, unsigned size, Reg reg);
  void swapBytes(unsigned size, Reg reg);
  void test(unsigned size, Reg reg) { emitSized({0x85}, size, reg, reg); }
  void testBits(const Operand &byte, uint8_t mask);
  void setIf(Condition condition, const Operand &byte);
  void moveIf(Condition condition, Reg to, const Operand &from);
  /// `sum = left * right + sum`, rounded once.
  void fusedMultiplyAdd(unsigned size, Reg sum, Reg left, Reg right);

  Label newLabel() { return labelAt(unplaced); }
  Label labelAt(uint32_t place);
  void place(Label label) { labels_[static_cast<uint32_t>(label)] = position(); }
  bool isPlaced(Label label) const { return labels_[static_cast<uint32_t>(label)] != unplaced; }
  uint32_t positionOf(Label label) const;
  void jump(Label label);
  void jumpIf(Condition condition, Label label);
  void call(Symbol &target);
  void jump(Symbol &target);
  /// Completes the jumps, once all their labels have been placed.
  void resolveJumps();

  /// An instruction with a 32-bit constant that is not known yet. The result is for `patch`.
  uint32_t reserveStack();
  uint32_t loadStackAddress(Reg to);
  void patch(uint32_t field, uint32_t value) { bytes_.patch32(field, value); }
  /// Turns what `reserveStack` wrote into a jump to the end of the section.
  void divertToHere(uint32_t field);

private:
  static constexpr uint32_t unplaced = UINT32_MAX;

  /// `trailing` counts the bytes of the immediate operand that is to follow.
  void encode(Opcode opcode, unsigned size, unsigned field, const Operand &operand,
              unsigned trailing);
  void encodeMemory(unsigned field, const Operand &memory, unsigned trailing);
  void addOpcode(uint32_t code);
  void addOpcodeWithRegister(uint32_t code, unsigned size, Reg reg);
  void addImmediate(int32_t value, unsigned size);
  void addJump(uint8_t shortCode, uint32_t longCode, Label label);

  Section &section_;
  Bytes &bytes_;
  llvm::SmallVector<uint32_t, 32> labels_;
  /// The end of each jump whose label was still to be placed.
  llvm::SmallVector<std::pair<uint32_t, Label>, 32> forwardJumps_;
};

} // namespace tenon::backend::baseline

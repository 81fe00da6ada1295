// Encodes x86-64 instructions at the end of a section.
#include "backend/baseline/x86/assembler.h"

#include "base/check.h"

namespace tenon::backend::baseline {
namespace {

constexpr uint8_t rex = 0x40, rexWide = 8, rexField = 4, rexIndex = 2, rexBase = 1;

/// The two bits with which the byte after the opcode begins.
enum class Mode : uint8_t { NoDisplacement, Displacement8, Displacement32, Register };

/// In the place of a base, these ask for a second byte and for no base.
constexpr unsigned secondByte = 4, noBase = 5;
constexpr unsigned noIndex = 4;

constexpr uint8_t fields(unsigned high, unsigned middle, unsigned low) {
  return high << 6 | (middle & 7) << 3 | (low & 7);
}
constexpr uint8_t fields(Mode mode, unsigned field, unsigned base) {
  return fields(static_cast<unsigned>(mode), field, base);
}

constexpr Opcode sized(Opcode opcode, unsigned size) {
  return {opcode.code - (size == 1), opcode.prefix};
}

constexpr bool isHigh(Reg reg) {
  return numberOf(reg) >= 8;
}

/// The loads of a `float`, a `double` and a whole SSE register. Each store is the next opcode.
constexpr Opcode sseLoad(unsigned size) {
  return {0x0F10, size == 4 ? uint8_t{0xF3} : size == 8 ? uint8_t{0xF2} : uint8_t{0}};
}

} // namespace

void Assembler::addOpcode(uint32_t code) {
  if (code >> 24)
    bytes_.add8(code >> 24);
  if (code >> 16)
    bytes_.add8(code >> 16);
  if (code >> 8)
    bytes_.add8(code >> 8);
  bytes_.add8(code);
}

void Assembler::addOpcodeWithRegister(uint32_t code, unsigned size, Reg reg) {
  if (size == 8 || isHigh(reg))
    bytes_.add8(rex | (size == 8 ? rexWide : 0) | (isHigh(reg) ? rexBase : 0));
  addOpcode(code + (numberOf(reg) & 7));
}

void Assembler::addImmediate(int32_t value, unsigned size) {
  if (size == 1)
    bytes_.add8(value);
  else if (size == 2)
    bytes_.add16(value);
  else
    bytes_.add32(value);
}

void Assembler::encodeMemory(unsigned field, const Operand &memory, unsigned trailing) {
  const bool hasIndex = memory.index != Reg::None;
  if (memory.base == Reg::None) {
    check(!hasIndex, "an index has a base");
    if (memory.symbol) {
      bytes_.add8(fields(Mode::NoDisplacement, field, noBase));
      // The processor counts from the end of the instruction, and the linker from the field.
      section_.addReference(memory.relocation, *memory.symbol,
                            int64_t{memory.displacement} - 4 - trailing);
    } else {
      bytes_.add({fields(Mode::NoDisplacement, field, secondByte), fields(0, noIndex, noBase)});
      bytes_.add32(memory.displacement);
    }
    return;
  }
  const unsigned base = numberOf(memory.base) & 7;
  Mode mode = Mode::Displacement32;
  if (!memory.symbol && llvm::isInt<8>(memory.displacement))
    mode = memory.displacement == 0 && base != noBase ? Mode::NoDisplacement : Mode::Displacement8;
  if (hasIndex || base == secondByte)
    bytes_.add({fields(mode, field, secondByte),
                fields(memory.scaleLog, hasIndex ? numberOf(memory.index) : noIndex, base)});
  else
    bytes_.add8(fields(mode, field, base));
  if (memory.symbol)
    section_.addReference(memory.relocation, *memory.symbol, memory.displacement);
  else if (mode != Mode::NoDisplacement)
    addImmediate(memory.displacement, mode == Mode::Displacement8 ? 1 : 4);
}

void Assembler::encode(Opcode opcode, unsigned size, unsigned field, const Operand &operand,
                       unsigned trailing) {
  if (size == 2)
    emit(op::Plain::OperandSize);
  if (opcode.prefix)
    bytes_.add8(opcode.prefix);
  const uint8_t extensions = (size == 8 ? rexWide : 0) | (field >= 8 ? rexField : 0) |
                             (isHigh(operand.index) ? rexIndex : 0) |
                             (isHigh(operand.base) ? rexBase : 0);
  // Without the prefix, the byte registers from 4 to 7 are `ah` and its like.
  if (extensions ||
      (size == 1 && (field >= 4 || (operand.isRegister && numberOf(operand.base) >= 4))))
    bytes_.add8(rex | extensions);
  addOpcode(opcode.code);
  if (operand.isRegister)
    bytes_.add8(fields(Mode::Register, field, numberOf(operand.base)));
  else
    encodeMemory(field, operand, trailing);
}

void Assembler::emit(op::Plain instruction) {
  addOpcode(static_cast<uint32_t>(instruction));
}

void Assembler::emitSized(Opcode opcode, unsigned size, Reg reg, const Operand &operand) {
  emit(sized(opcode, size), size, reg, operand);
}

void Assembler::emitWithByte(Opcode opcode, Reg reg, const Operand &operand, uint8_t immediate) {
  encode(opcode, 4, numberOf(reg), operand, 1);
  bytes_.add8(immediate);
}

void Assembler::move(Reg to, Reg from) {
  if (to == from)
    return;
  if (bankOf(to) == Bank::General && bankOf(from) == Bank::General)
    emit({0x8B}, 8, to, from);
  else if (bankOf(to) == Bank::General)
    emit({0x0F7E, 0x66}, 8, from, to);
  else if (bankOf(from) == Bank::General)
    emit({0x0F6E, 0x66}, 8, to, from);
  else
    sse({0x0F28}, to, from);
}

void Assembler::load(Reg to, const Operand &from, unsigned size) {
  if (bankOf(to) == Bank::Sse)
    sse(sseLoad(size), to, from);
  else if (size >= 4)
    emit({0x8B}, size, to, from);
  else if (size == 2)
    emit({0x0FB7}, 4, to, from);
  else
    emit({0x0FB6}, from.isRegister ? 1 : 4, to, from);
}

void Assembler::store(const Operand &to, Reg from, unsigned size) {
  if (bankOf(from) == Bank::Sse)
    sse({sseLoad(size).code + 1, sseLoad(size).prefix}, from, to);
  else
    emitSized({0x89}, size, from, to);
}

void Assembler::loadImmediate(Reg to, uint64_t value) {
  const bool isWide = !llvm::isUInt<32>(value);
  if (isWide && llvm::isInt<32>(static_cast<int64_t>(value)))
    return storeImmediate(to, static_cast<int32_t>(value), 8);
  addOpcodeWithRegister(0xB8, isWide ? 8 : 4, to);
  if (isWide)
    bytes_.add64(value);
  else
    bytes_.add32(value);
}

void Assembler::loadAbsoluteAddress(Reg to, Symbol &symbol, int64_t addend) {
  addOpcodeWithRegister(0xB8, 8, to);
  section_.addAddress(symbol, addend);
}

void Assembler::storeImmediate(const Operand &to, int32_t value, unsigned size) {
  encode(sized({0xC7}, size), size, 0, to, std::min(size, 4U));
  addImmediate(value, size);
}

void Assembler::loadAddress(Reg to, const Operand &place) {
  if (place.displacement == 0 && place.index == Reg::None && !place.symbol)
    move(to, place.base);
  else
    emit({0x8D}, 8, to, place);
}

void Assembler::extend(Reg to, const Operand &from, unsigned bits, Extension extension) {
  const unsigned size = operandSizeFor(bits);
  if (extension == Extension::Any || bits != 8 * size || size == 8) {
    if (from.isRegister)
      move(to, from.base);
    else
      load(to, from, size);
    if (extension == Extension::Any || bits == 64)
      return;
    if (extension == Extension::Zero && bits < 32)
      return arithmeticImmediate(Arithmetic::And, 4, to, llvm::maskTrailingOnes<uint32_t>(bits));
    shift(Shift::Left, 8, to, 64 - bits);
    shift(extension == Extension::Sign ? Shift::RightSigned : Shift::Right, 8, to, 64 - bits);
  } else if (extension == Extension::Zero) {
    load(to, from, size);
  } else {
    emit({size == 1 ? 0x0FBEU : size == 2 ? 0x0FBFU : 0x63U}, 8, to, from);
  }
}

void Assembler::arithmetic(Arithmetic operation, unsigned size, Reg reg, const Operand &operand) {
  emitSized({8 * static_cast<unsigned>(operation) + 3}, size, reg, operand);
}

void Assembler::arithmeticImmediate(Arithmetic operation, unsigned size, const Operand &operand,
                                    int32_t value) {
  const unsigned length = llvm::isInt<8>(value) ? 1 : std::min(size, 4U);
  const Opcode opcode = size > 1 && length == 1 ? Opcode{0x83} : sized({0x81}, size);
  encode(opcode, size, static_cast<unsigned>(operation), operand, length);
  addImmediate(value, length);
}

void Assembler::multiplyImmediate(unsigned size, Reg to, const Operand &from, int32_t value) {
  const unsigned length = llvm::isInt<8>(value) ? 1 : 4;
  encode({length == 1 ? 0x6BU : 0x69U}, size, numberOf(to), from, length);
  addImmediate(value, length);
}

void Assembler::unary(Unary operation, unsigned size, const Operand &operand) {
  encode(sized({0xF7}, size), size, static_cast<unsigned>(operation), operand, 0);
}

void Assembler::shift(Shift operation, unsigned size, Reg reg, unsigned count) {
  if (count == 0)
    return;
  encode(sized({0xC1}, size), size, static_cast<unsigned>(operation), reg, 1);
  bytes_.add8(count);
}

void Assembler::shiftByCl(Shift operation, unsigned size, Reg reg) {
  encode(sized({0xD3}, size), size, static_cast<unsigned>(operation), reg, 0);
}

void Assembler::swapBytes(unsigned size, Reg reg) {
  addOpcodeWithRegister(0x0FC8, size, reg);
}

void Assembler::testBits(const Operand &byte, uint8_t mask) {
  encode({0xF6}, 1, 0, byte, 1);
  bytes_.add8(mask);
}

void Assembler::setIf(Condition condition, const Operand &byte) {
  encode({0x0F90U + static_cast<unsigned>(condition)}, 1, 0, byte, 0);
}

void Assembler::moveIf(Condition condition, Reg to, const Operand &from) {
  emit({0x0F40U + static_cast<unsigned>(condition)}, 8, to, from);
}

/// `vfmadd231ss` or `vfmadd231sd`. A VEX prefix holds its register bits inverted.
void Assembler::fusedMultiplyAdd(unsigned size, Reg sum, Reg left, Reg right) {
  const uint8_t first = (isHigh(sum) ? 0 : 0x80) | 0x40 | (isHigh(right) ? 0 : 0x20) | 2;
  const uint8_t second = (size == 8 ? 0x80 : 0) | (15 - numberOf(left)) << 3 | 1;
  bytes_.add({0xC4, first, second, 0xB9, fields(Mode::Register, numberOf(sum), numberOf(right))});
}

Label Assembler::labelAt(uint32_t place) {
  labels_.push_back(place);
  return static_cast<Label>(labels_.size() - 1);
}

uint32_t Assembler::positionOf(Label label) const {
  const uint32_t place = labels_[static_cast<uint32_t>(label)];
  check(place != unplaced, "a label that is used has been placed");
  return place;
}

/// Only a jump back can be short, since nothing is moved once it has been written.
void Assembler::addJump(uint8_t shortCode, uint32_t longCode, Label label) {
  const uint32_t target = labels_[static_cast<uint32_t>(label)];
  const int64_t distance = int64_t{target} - position() - 2;
  if (target != unplaced && llvm::isInt<8>(distance))
    return bytes_.add({shortCode, static_cast<uint8_t>(distance)});
  addOpcode(longCode);
  bytes_.add32(0);
  forwardJumps_.emplace_back(position(), label);
}

void Assembler::jump(Label label) {
  addJump(0xEB, 0xE9, label);
}

void Assembler::jumpIf(Condition condition, Label label) {
  const auto code = static_cast<unsigned>(condition);
  addJump(0x70 + code, 0x0F80 + code, label);
}

void Assembler::call(Symbol &target) {
  bytes_.add8(0xE8);
  section_.addReference(elf::R_X86_64_PLT32, target, -4);
}

void Assembler::jump(Symbol &target) {
  bytes_.add8(0xE9);
  section_.addReference(elf::R_X86_64_PLT32, target, -4);
}

void Assembler::resolveJumps() {
  for (const auto &[end, label] : forwardJumps_)
    patch(end - 4, positionOf(label) - end);
}

uint32_t Assembler::reserveStack() {
  arithmeticImmediate(Arithmetic::Subtract, 8, Reg::Rsp, INT32_MAX);
  return position() - 4;
}

uint32_t Assembler::loadStackAddress(Reg to) {
  loadAddress(to, Operand::at(Reg::Rsp, INT32_MAX));
  return position() - 4;
}

/// The instruction has seven bytes, so the jump comes after a two-byte `nop`.
void Assembler::divertToHere(uint32_t field) {
  std::copy_n("\x66\x90\xE9", 3, bytes_.at(field - 3));
  patch(field, position() - (field + 4));
}

} // namespace tenon::backend::baseline

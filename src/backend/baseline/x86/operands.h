// The registers of x86-64, the operands of its instructions and its condition codes.
#pragma once

#include "backend/baseline/object/object_file.h"

namespace tenon::backend::baseline {

/// The low four bits are the register's number in an instruction.
enum class Reg : uint8_t {
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
  Xmm0 = 16,
  Xmm1,
  Xmm15 = 31,
  None
};

enum class Bank : uint8_t { General, Sse };

constexpr Bank bankOf(Reg reg) {
  return reg < Reg::Xmm0 ? Bank::General : Bank::Sse;
}
constexpr unsigned numberOf(Reg reg) {
  return static_cast<unsigned>(reg) & 15;
}
constexpr Reg xmm(unsigned number) {
  return static_cast<Reg>(static_cast<unsigned>(Reg::Xmm0) + number);
}

/// These never hold a value from one instruction of the IR to the next.
constexpr Reg scratchRegister = Reg::R11;
constexpr Reg scratchSse = Reg::Xmm15;

/// A register, or a place in memory.
struct Operand {
  Operand(Reg reg) : base(reg), isRegister(true) {}

  static Operand at(Reg base, int32_t displacement = 0) {
    Operand memory(base);
    memory.isRegister = false;
    memory.displacement = displacement;
    return memory;
  }
  static Operand inFrame(int32_t offset) { return at(Reg::Rbp, offset); }
  /// An address in the segment that a prefix names.
  static Operand absolute(int32_t address) { return at(Reg::None, address); }
  /// Relative to the instruction, unless there is a base. `relocation` says what of the symbol.
  static Operand of(Symbol &symbol, uint32_t relocation = elf::R_X86_64_PC32,
                    Reg base = Reg::None) {
    Operand memory = at(base);
    memory.symbol = &symbol;
    memory.relocation = relocation;
    return memory;
  }

  Operand plus(int32_t offset) const {
    Operand further = *this;
    further.displacement += offset;
    return further;
  }
  /// `scale` is 1, 2, 4 or 8.
  Operand indexedBy(Reg reg, unsigned scale) const {
    Operand element = *this;
    element.index = reg;
    element.scaleLog = llvm::Log2_32(scale);
    return element;
  }

  Reg base;
  bool isRegister;
  Reg index = Reg::None;
  uint8_t scaleLog = 0;
  uint8_t relocation = 0;
  int32_t displacement = 0;
  Symbol *symbol = nullptr;
};

/// In the order of their encodings.
enum class Condition : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Sign,
  NoSign,
  Parity,
  NoParity,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater
};

constexpr Condition inverse(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1);
}

/// What is put above a narrow integer.
enum class Extension : uint8_t { Any, Zero, Sign };

/// In bytes: the least size of an operand that holds so many bits.
constexpr unsigned operandSizeFor(unsigned bits) {
  return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}

} // namespace tenon::backend::baseline

// The opcodes of x86-64 that the baseline back end uses, from the processor's manual.
#pragma once

#include <cstdint>

namespace tenon::backend::baseline {

struct Opcode {
  /// Up to three bytes, the first in the highest place.
  uint32_t code;
  /// A prefix that is part of the opcode, or zero.
  uint8_t prefix = 0;
};

/// An opcode whose register field holds more of the opcode.
struct ExtendedOpcode {
  Opcode opcode;
  uint8_t extension;
};

/// The values of these three are their extensions.
enum class Arithmetic : uint8_t { Add, Or, AddCarry, SubtractBorrow, And, Subtract, Xor, Compare };
enum class Shift : uint8_t { Left = 4, Right, RightSigned = 7 };
enum class Unary : uint8_t { Not = 2, Negate, Multiply, MultiplySigned, Divide, DivideSigned };

namespace op {

constexpr Opcode imul{0x0FAF}, bsf{0x0FBC}, bsr{0x0FBD}, popcnt{0x0FB8, 0xF3};
/// These shift by `cl`, and take the bits that come in from the register.
constexpr Opcode shld{0x0FA5}, shrd{0x0FAD};
/// These three have a form for bytes, which `Assembler::emitSized` finds.
constexpr Opcode xchg{0x87}, xadd{0x0FC1}, cmpxchg{0x0FB1};
constexpr ExtendedOpcode callIndirect{{0xFF}, 2}, jumpIndirect{{0xFF}, 4};

constexpr Opcode andps{0x0F54}, andnps{0x0F55}, orps{0x0F56}, xorps{0x0F57};
constexpr Opcode ucomiss{0x0F2E}, ucomisd{0x0F2E, 0x66};
constexpr Opcode roundss{0x0F3A0A, 0x66}, roundsd{0x0F3A0B, 0x66};

/// An operation on a `float` or a `double`, which differ in the prefix.
enum class Scalar : uint8_t {
  FromInteger = 0x2A,
  TruncateToInteger = 0x2C,
  RoundToInteger = 0x2D,
  SquareRoot = 0x51,
  Add = 0x58,
  Multiply = 0x59,
  ToOtherSize = 0x5A,
  Subtract = 0x5C,
  Minimum = 0x5D,
  Divide = 0x5E,
  Maximum = 0x5F
};
constexpr Opcode scalar(Scalar operation, unsigned size) {
  return {0x0F00U | static_cast<unsigned>(operation), size == 4 ? uint8_t{0xF3} : uint8_t{0xF2}};
}

/// The x87's loads and stores, by the bits in memory. Stores pop.
constexpr ExtendedOpcode fld32{{0xD9}, 0}, fld64{{0xDD}, 0}, fld80{{0xDB}, 5}, fild64{{0xDF}, 5};
constexpr ExtendedOpcode fstp32{{0xD9}, 3}, fstp64{{0xDD}, 3}, fstp80{{0xDB}, 7};
constexpr ExtendedOpcode fistp32{{0xDB}, 3}, fistp64{{0xDF}, 7};
constexpr ExtendedOpcode fadd32{{0xD8}, 0}, fsub32{{0xD8}, 4};
constexpr ExtendedOpcode fldcw{{0xD9}, 5}, fnstcw{{0xD9}, 7};

/// Whole instructions, with the first byte in the highest place.
enum class Plain : uint32_t {
  Nop = 0x90,
  Cdq = 0x99,
  Cqo = 0x4899,
  Leave = 0xC9,
  Return = 0xC3,
  PushRbp = 0x55,
  PopRbp = 0x5D,
  Breakpoint = 0xCC,
  Undefined = 0x0F0B,
  EndBranch = 0xF30F1EFA,
  Pause = 0xF390,
  Mfence = 0x0FAEF0,
  Lfence = 0x0FAEE8,
  Sfence = 0x0FAEF8,
  RepMovsb = 0xF3A4,
  // Prefixes.
  Lock = 0xF0,
  ThreadSegment = 0x64,
  NoTrack = 0x3E,
  OperandSize = 0x66,
  Wide = 0x48,
  // The x87's. Those with two operands give `st1 op st0`, and pop.
  Faddp = 0xDEC1,
  Fmulp = 0xDEC9,
  Fsubp = 0xDEE9,
  Fdivp = 0xDEF9,
  Fchs = 0xD9E0,
  Fabs = 0xD9E1,
  Fsqrt = 0xD9FA,
  /// Puts the class of `st0` in the status word, which the next copies to `ax`.
  Fxam = 0xD9E5,
  Fnstsw = 0xDFE0,
  /// Compares `st0` with `st1`, and pops.
  Fucomip = 0xDFE9,
  Fpop = 0xDDD8
};

} // namespace op
} // namespace tenon::backend::baseline

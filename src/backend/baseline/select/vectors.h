// Arithmetic on vectors of 8 and 16 bytes, with SSE2.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

/// An instruction of SSE2's on integers, or on doubles.
constexpr Opcode packed(uint32_t code) {
  return {code, 0x66};
}

/// `result = first op second`, where those are the instruction's first two operands.
void applyPacked(Body &body, const llvm::Instruction &instruction, Opcode opcode);
/// Shifts each lane. A count past the lane's width leaves only zeros, or the sign.
void shiftLanes(Body &body, Shift shift, unsigned laneBits, Reg reg, const llvm::Value &count);

void selectVectorArithmetic(Body &body, const llvm::BinaryOperator &operation);
void selectVectorCast(Body &body, const llvm::CastInst &cast);

/// A vector of truth values has no place here. It is known only where the next instruction makes a
/// mask of it, with lanes as wide as those that were compared. Returns that instruction, or null.
const llvm::SExtInst *maskMadeOf(const llvm::Value &comparison);
void selectMask(Body &body, const llvm::CmpInst &comparison);

} // namespace tenon::backend::baseline

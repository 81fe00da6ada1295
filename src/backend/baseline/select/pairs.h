// Arithmetic on integers of 65 to 128 bits, which are kept in memory as two words.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

struct RegisterPair {
  Reg low;
  Reg high;
};

/// What is done to the high words, after `operation` has been done to the low ones.
Arithmetic withCarry(Arithmetic operation);
/// Loads the value into temporaries, extended to 128 bits.
RegisterPair takePair(Body &body, const llvm::Value &value, Extension extension);
void storePair(Body &body, const Operand &place, RegisterPair pair);
/// `count` is less than 128.
void shiftPair(Body &body, Shift shift, RegisterPair pair, unsigned count);

void selectPairArithmetic(Body &body, const llvm::BinaryOperator &operation);
/// Sets the flags, and returns the condition under which the comparison is true.
Condition comparePairs(Body &body, const llvm::ICmpInst &comparison);

} // namespace tenon::backend::baseline

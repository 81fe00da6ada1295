// Arithmetic on integers of up to 64 bits.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

struct Division {
  bool isSigned;
  bool wantsQuotient;
};

Division divisionFor(unsigned opcode);
/// For the five operations that have an instruction of the same name.
std::optional<Arithmetic> arithmeticFor(unsigned opcode);
Shift shiftFor(unsigned opcode);
Condition conditionFor(llvm::CmpInst::Predicate predicate);

void selectWordArithmetic(Body &body, const llvm::BinaryOperator &operation);
/// Sets the flags, and returns the condition under which the comparison is true.
Condition compareWords(Body &body, const llvm::ICmpInst &comparison);
/// From one width to another, where a pointer counts as an integer. Either may be a pair.
void selectResize(Body &body, const llvm::CastInst &cast);

} // namespace tenon::backend::baseline

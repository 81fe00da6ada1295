// Floating-point arithmetic: on SSE for `float` and `double`, on the x87 for `long double`, and by
// the compiler's runtime for `__float128`. The x87's stack is empty between instructions.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

enum class Format : uint8_t { Single, Double, Extended, Quadruple };

/// Refuses the instruction, and gives nothing, unless `value` is one number.
std::optional<Format> formatOf(Body &body, const llvm::Instruction &instruction,
                               const llvm::Value &value);
constexpr bool isScalarSse(Format format) {
  return format <= Format::Double;
}

/// `value` is in any format but the quadruple one.
void pushOnX87(Body &body, const llvm::Value &value);
/// Rounds the top of the x87's stack to the type of `result`.
void popResult(Body &body, const llvm::Instruction &result);

/// Calls the C library's function of this name, with the suffix for the type of the first operand.
void callMathFunction(Body &body, const llvm::Instruction &instruction, llvm::StringRef name,
                      unsigned operandCount);

void selectFloatArithmetic(Body &body, const llvm::BinaryOperator &operation);
/// Sets the flags, and returns the condition under which the comparison is true.
Condition compareFloats(Body &body, const llvm::FCmpInst &comparison);

enum class SignChange : uint8_t { Negate, Clear, CopyFromSecond };
void selectSignChange(Body &body, const llvm::Instruction &instruction, SignChange change);

} // namespace tenon::backend::baseline

// Arithmetic on integers of up to 64 bits.
#include "backend/baseline/select/integers.h"

#include "backend/baseline/select/memory.h"
#include "base/check.h"

namespace tenon::backend::baseline {
namespace {

/// Where the upper bits do not matter, narrow integers are computed in 32 bits.
unsigned workingSizeOf(Shape shape) {
  return shape.bits <= 32 ? 4 : 8;
}

/// The same, where they do.
Reg takeWorking(Body &body, const llvm::Value &value, Extension extension) {
  return Body::shape(value).bits == 32 ? body.values.take(value)
                                       : body.values.takeExtended(value, extension);
}

void selectPlain(Body &body, const llvm::BinaryOperator &operation) {
  const unsigned size = workingSizeOf(Body::shape(operation));
  const llvm::Value *left = operation.getOperand(0);
  const llvm::Value *right = operation.getOperand(1);
  if (operation.isCommutative() && immediateOf(*left))
    std::swap(left, right);
  const std::optional<Arithmetic> arithmetic = arithmeticFor(operation.getOpcode());
  const std::optional<int32_t> number = immediateOf(*right);
  const Reg result = body.values.take(*left);
  if (number && arithmetic)
    body.code.arithmeticImmediate(*arithmetic, size, result, *number);
  else if (number && *number > 0 && llvm::isPowerOf2_32(*number))
    body.code.shift(Shift::Left, size, result, llvm::Log2_32(*number));
  else if (number)
    body.code.multiplyImmediate(size, result, result, *number);
  else if (arithmetic)
    body.code.arithmetic(*arithmetic, size, result, body.values.operand(*right, size));
  else
    body.code.emit(op::imul, size, result, body.values.operand(*right, size));
  body.values.define(operation, result);
}

Reg takeToShift(Body &body, const llvm::Value &value, Shift shift) {
  if (shift == Shift::Left)
    return body.values.take(value);
  return takeWorking(body, value, shift == Shift::Right ? Extension::Zero : Extension::Sign);
}

void shiftByConstant(Body &body, const llvm::Instruction &operation, Shift shift, uint64_t count) {
  const unsigned size = workingSizeOf(Body::shape(operation));
  const Reg result = takeToShift(body, *operation.getOperand(0), shift);
  body.code.shift(shift, size, result, count % (8 * size));
  body.values.define(operation, result);
}

void selectShift(Body &body, const llvm::BinaryOperator &operation) {
  const Shift shift = shiftFor(operation.getOpcode());
  const Shape shape = Body::shape(operation);
  const llvm::Value &count = *operation.getOperand(1);
  if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&count))
    return shiftByConstant(body, operation, shift, number->getZExtValue());
  body.values.claim({Reg::Rcx});
  body.values.loadInto(Reg::Rcx, count);
  if (shape.bits < 8)
    body.code.extend(Reg::Rcx, Reg::Rcx, shape.bits, Extension::Zero);
  const Reg result = takeToShift(body, *operation.getOperand(0), shift);
  body.code.shiftByCl(shift, workingSizeOf(shape), result);
  body.values.define(operation, result);
}

/// Returns false unless the divisor is a power of two and no rounding towards zero is needed.
bool divideByShifting(Body &body, const llvm::BinaryOperator &division) {
  const auto *divisor = llvm::dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  if (!divisor || !divisor->getValue().isPowerOf2())
    return false;
  const unsigned count = divisor->getValue().logBase2();
  if (division.getOpcode() == llvm::Instruction::UDiv) {
    shiftByConstant(body, division, Shift::Right, count);
  } else if (division.getOpcode() == llvm::Instruction::URem && count != 0) {
    const Reg result = body.values.take(*division.getOperand(0));
    body.code.extend(result, result, count, Extension::Zero);
    body.values.define(division, result);
  } else if (division.getOpcode() == llvm::Instruction::SDiv && division.isExact() &&
             !divisor->isNegative()) {
    shiftByConstant(body, division, Shift::RightSigned, count);
  } else {
    return false;
  }
  return true;
}

void selectDivision(Body &body, const llvm::BinaryOperator &division) {
  if (divideByShifting(body, division))
    return;
  const auto [isSigned, wantsQuotient] = divisionFor(division.getOpcode());
  const Extension extension = isSigned ? Extension::Sign : Extension::Zero;
  const Shape shape = Body::shape(division);
  const unsigned size = workingSizeOf(shape);
  const bool fillsRegister = shape.bits == 8 * size;
  body.values.claim({Reg::Rax, Reg::Rdx});
  body.values.loadInto(Reg::Rax, *division.getOperand(0));
  if (!fillsRegister)
    body.code.extend(Reg::Rax, Reg::Rax, shape.bits, extension);
  const Operand divisor = fillsRegister
                              ? body.values.operand(*division.getOperand(1), size)
                              : body.values.takeExtended(*division.getOperand(1), extension);
  if (isSigned)
    body.code.emit(size == 8 ? op::Plain::Cqo : op::Plain::Cdq);
  else
    body.code.arithmetic(Arithmetic::Xor, 4, Reg::Rdx, Reg::Rdx);
  body.code.unary(isSigned ? Unary::DivideSigned : Unary::Divide, size, divisor);
  body.values.define(division, wantsQuotient ? Reg::Rax : Reg::Rdx);
}

void widenToPair(Body &body, const llvm::CastInst &cast, Extension extension) {
  const llvm::Value &source = *cast.getOperand(0);
  const Shape from = Body::shape(source);
  const Operand result = body.values.defineInMemory(cast);
  if (from.kind == Shape::Pair) {
    const Operand narrower = body.values.memoryOf(source);
    copyBytes(body, result, narrower, 8);
    body.code.extend(scratchRegister, narrower.plus(8), from.bits - 64, extension);
    return body.code.store(result.plus(8), scratchRegister, 8);
  }
  const Reg low = body.values.takeExtended(source, extension);
  body.code.store(result, low, 8);
  if (extension == Extension::Zero)
    return body.code.storeImmediate(result.plus(8), 0, 8);
  body.code.shift(Shift::RightSigned, 8, low, 63);
  body.code.store(result.plus(8), low, 8);
}

} // namespace

Division divisionFor(unsigned opcode) {
  return {.isSigned = opcode == llvm::Instruction::SDiv || opcode == llvm::Instruction::SRem,
          .wantsQuotient = opcode == llvm::Instruction::SDiv || opcode == llvm::Instruction::UDiv};
}

std::optional<Arithmetic> arithmeticFor(unsigned opcode) {
  switch (opcode) {
  case llvm::Instruction::Add:
    return Arithmetic::Add;
  case llvm::Instruction::Sub:
    return Arithmetic::Subtract;
  case llvm::Instruction::And:
    return Arithmetic::And;
  case llvm::Instruction::Or:
    return Arithmetic::Or;
  case llvm::Instruction::Xor:
    return Arithmetic::Xor;
  default:
    return std::nullopt;
  }
}

Shift shiftFor(unsigned opcode) {
  if (opcode == llvm::Instruction::Shl)
    return Shift::Left;
  return opcode == llvm::Instruction::LShr ? Shift::Right : Shift::RightSigned;
}

Condition conditionFor(llvm::CmpInst::Predicate predicate) {
  using enum Condition;
  // In the order of LLVM's predicates.
  static constexpr Condition conditions[] = {Equal, NotEqual,     Above,   AboveOrEqual,
                                             Below, BelowOrEqual, Greater, GreaterOrEqual,
                                             Less,  LessOrEqual};
  check(llvm::CmpInst::isIntPredicate(predicate), "the comparison is of integers");
  return conditions[predicate - llvm::CmpInst::FIRST_ICMP_PREDICATE];
}

void selectWordArithmetic(Body &body, const llvm::BinaryOperator &operation) {
  if (operation.isShift())
    selectShift(body, operation);
  else if (operation.isIntDivRem())
    selectDivision(body, operation);
  else
    selectPlain(body, operation);
}

Condition compareWords(Body &body, const llvm::ICmpInst &comparison) {
  const llvm::Value &left = *comparison.getOperand(0);
  const llvm::Value &right = *comparison.getOperand(1);
  const Shape shape = Body::shape(left);
  if (!shape.isWhole()) {
    const Extension extension = comparison.isSigned() ? Extension::Sign : Extension::Zero;
    const Reg first = body.values.takeExtended(left, extension);
    body.code.arithmetic(Arithmetic::Compare, 8, first, body.values.takeExtended(right, extension));
  } else if (const std::optional<int32_t> number = immediateOf(right)) {
    body.code.arithmeticImmediate(Arithmetic::Compare, shape.size(),
                                  body.values.operand(left, shape.size()), *number);
  } else {
    const Reg first = body.values.read(left);
    body.code.arithmetic(Arithmetic::Compare, shape.size(), first,
                         body.values.operand(right, shape.size()));
  }
  return conditionFor(comparison.getPredicate());
}

void selectResize(Body &body, const llvm::CastInst &cast) {
  const llvm::Value &source = *cast.getOperand(0);
  if (cast.getType()->isVectorTy())
    return body.refuse(cast, *cast.getType());
  const Shape to = Body::shape(cast);
  const Extension extension = llvm::isa<llvm::SExtInst>(cast) ? Extension::Sign : Extension::Zero;
  if (to.bits <= Body::shape(source).bits)
    copyValue(body, cast, source);
  else if (to.kind == Shape::Word)
    body.values.define(cast, body.values.takeExtended(source, extension));
  else
    widenToPair(body, cast, extension);
}

} // namespace tenon::backend::baseline

// LLVM's intrinsics on integers.
#include "backend/baseline/select/integer_intrinsics.h"

#include "backend/baseline/select/integers.h"
#include "backend/baseline/select/pairs.h"

namespace tenon::backend::baseline {
namespace {

// An operand that is moved to the top of its registers overflows when they do, whatever its width.

Condition overflowOf(const llvm::WithOverflowInst &call) {
  return call.isSigned() || call.getBinaryOp() == llvm::Instruction::Mul ? Condition::Overflow
                                                                         : Condition::Below;
}

Operand flagOf(Body &body, const llvm::WithOverflowInst &call, const Operand &result) {
  return result.plus(leavesOf(body.unit.layout, *call.getType()).back().offset);
}

void selectWordOverflow(Body &body, const llvm::WithOverflowInst &call) {
  Assembler &code = body.code;
  const Shape shape = Body::shape(*call.getLHS());
  const unsigned spare = 64 - shape.bits;
  body.values.claim({Reg::Rax, Reg::Rdx});
  body.values.loadInto(Reg::Rax, *call.getLHS());
  code.shift(Shift::Left, 8, Reg::Rax, spare);
  const Reg right =
      body.values.takeExtended(*call.getRHS(), call.isSigned() ? Extension::Sign : Extension::Zero);
  if (const std::optional<Arithmetic> arithmetic = arithmeticFor(call.getBinaryOp())) {
    code.shift(Shift::Left, 8, right, spare);
    code.arithmetic(*arithmetic, 8, Reg::Rax, right);
  } else {
    code.unary(call.isSigned() ? Unary::MultiplySigned : Unary::Multiply, 8, right);
  }
  const Operand result = body.values.defineInMemory(call);
  code.setIf(overflowOf(call), flagOf(body, call, result));
  code.shift(Shift::Right, 8, Reg::Rax, spare);
  code.store(result, Reg::Rax, shape.size());
}

void selectPairOverflow(Body &body, const llvm::WithOverflowInst &call) {
  const unsigned spare = 128 - Body::shape(*call.getLHS()).bits;
  const RegisterPair left = takePair(body, *call.getLHS(), Extension::Any);
  const RegisterPair right = takePair(body, *call.getRHS(), Extension::Any);
  shiftPair(body, Shift::Left, left, spare);
  shiftPair(body, Shift::Left, right, spare);
  const Arithmetic operation =
      call.getBinaryOp() == llvm::Instruction::Add ? Arithmetic::Add : Arithmetic::Subtract;
  body.code.arithmetic(operation, 8, left.low, right.low);
  body.code.arithmetic(withCarry(operation), 8, left.high, right.high);
  const Operand result = body.values.defineInMemory(call);
  body.code.setIf(overflowOf(call), flagOf(body, call, result));
  shiftPair(body, Shift::Right, left, spare);
  storePair(body, result, left);
}

/// The scans set the zero flag, and no result, if there is no bit to find.
Reg countZeros(Body &body, const llvm::IntrinsicInst &call, int32_t bits) {
  Assembler &code = body.code;
  const bool isLeading = call.getIntrinsicID() == llvm::Intrinsic::ctlz;
  const Reg reg = body.values.takeExtended(*call.getArgOperand(0), Extension::Zero);
  code.loadImmediate(scratchRegister, isLeading ? -1 : bits);
  code.emit(isLeading ? op::bsr : op::bsf, 8, reg, reg);
  code.moveIf(Condition::Equal, reg, scratchRegister);
  if (isLeading) {
    code.unary(Unary::Negate, 8, reg);
    code.arithmeticImmediate(Arithmetic::Add, 8, reg, bits - 1);
  }
  return reg;
}

/// Adds neighbouring fields of one, two and four bits, and then all the bytes by a product.
Reg countOnes(Body &body, const llvm::Value &value) {
  Assembler &code = body.code;
  const Reg reg = body.values.takeExtended(value, Extension::Zero);
  if (body.features.hasPopulationCount) {
    code.emit(op::popcnt, 8, reg, reg);
    return reg;
  }
  const Reg upper = body.values.temporary();
  for (const unsigned width : {1, 2, 4}) {
    code.loadImmediate(scratchRegister, UINT64_MAX / ((1U << width) + 1));
    code.move(upper, reg);
    code.shift(Shift::Right, 8, upper, width);
    code.arithmetic(Arithmetic::And, 8, upper, scratchRegister);
    code.arithmetic(Arithmetic::And, 8, reg, scratchRegister);
    code.arithmetic(Arithmetic::Add, 8, reg, upper);
  }
  code.loadImmediate(scratchRegister, UINT64_MAX / 255);
  code.emit(op::imul, 8, reg, scratchRegister);
  code.shift(Shift::Right, 8, reg, 56);
  return reg;
}

/// The width is that of an operand. Narrow operands are put side by side in one register.
Reg shiftFunnel(Body &body, const llvm::IntrinsicInst &call, unsigned bits) {
  Assembler &code = body.code;
  const bool isLeft = call.getIntrinsicID() == llvm::Intrinsic::fshl;
  body.values.claim({Reg::Rcx});
  body.values.loadInto(Reg::Rcx, *call.getArgOperand(2));
  const Reg high = body.values.take(*call.getArgOperand(0));
  const Reg low = body.values.takeExtended(*call.getArgOperand(1), Extension::Zero);
  if (bits == 64) {
    code.emit(isLeft ? op::shld : op::shrd, 8, isLeft ? low : high, isLeft ? high : low);
    return isLeft ? high : low;
  }
  code.arithmeticImmediate(Arithmetic::And, 4, Reg::Rcx, static_cast<int32_t>(bits - 1));
  code.shift(Shift::Left, 8, high, bits);
  code.arithmetic(Arithmetic::Or, 8, high, low);
  code.shiftByCl(isLeft ? Shift::Left : Shift::Right, 8, high);
  if (isLeft)
    code.shift(Shift::Right, 8, high, bits);
  return high;
}

Reg chooseExtreme(Body &body, const llvm::MinMaxIntrinsic &call) {
  const Extension extension = call.isSigned() ? Extension::Sign : Extension::Zero;
  const Reg left = body.values.takeExtended(*call.getLHS(), extension);
  const Reg right = body.values.takeExtended(*call.getRHS(), extension);
  body.code.arithmetic(Arithmetic::Compare, 8, left, right);
  body.code.moveIf(conditionFor(call.getPredicate()), right, left);
  return right;
}

Reg absoluteValue(Body &body, const llvm::Value &value) {
  const Reg reg = body.values.takeExtended(value, Extension::Sign);
  body.code.move(scratchRegister, reg);
  body.code.unary(Unary::Negate, 8, reg);
  body.code.moveIf(Condition::Sign, reg, scratchRegister);
  return reg;
}

Reg swapBytes(Body &body, const llvm::Value &value, unsigned bits) {
  const unsigned size = bits <= 32 ? 4 : 8;
  const Reg reg = body.values.take(value);
  body.code.swapBytes(size, reg);
  body.code.shift(Shift::Right, size, reg, 8 * size - bits);
  return reg;
}

/// None if the intrinsic is not one of these.
Reg computeWord(Body &body, const llvm::IntrinsicInst &call, Shape shape) {
  if (const auto *extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return chooseExtreme(body, *extreme);
  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::ctlz:
  case llvm::Intrinsic::cttz:
    return countZeros(body, call, shape.bits);
  case llvm::Intrinsic::ctpop:
    return countOnes(body, *call.getArgOperand(0));
  case llvm::Intrinsic::fshl:
  case llvm::Intrinsic::fshr:
    return shape.isWhole() ? shiftFunnel(body, call, shape.bits) : Reg::None;
  case llvm::Intrinsic::abs:
    return absoluteValue(body, *call.getArgOperand(0));
  case llvm::Intrinsic::bswap:
    return swapBytes(body, *call.getArgOperand(0), shape.bits);
  case llvm::Intrinsic::ptrmask: {
    const Reg reg = body.values.take(*call.getArgOperand(0));
    body.code.arithmetic(Arithmetic::And, 8, reg, body.values.operand(*call.getArgOperand(1), 8));
    return reg;
  }
  default:
    return Reg::None;
  }
}

} // namespace

bool selectIntegerIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  if (const auto *checked = llvm::dyn_cast<llvm::WithOverflowInst>(&call)) {
    const Shape::Kind kind = Body::shape(*checked->getLHS()).kind;
    if (kind == Shape::Word)
      selectWordOverflow(body, *checked);
    else if (kind == Shape::Pair && checked->getBinaryOp() != llvm::Instruction::Mul)
      selectPairOverflow(body, *checked);
    else
      return false;
    return true;
  }
  const Shape shape = Body::shape(call);
  const Reg result = shape.kind == Shape::Word ? computeWord(body, call, shape) : Reg::None;
  if (result != Reg::None)
    body.values.define(call, result);
  return result != Reg::None;
}

} // namespace tenon::backend::baseline

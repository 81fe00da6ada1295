// Arithmetic on integers of 65 to 128 bits, which are kept in memory as two words.
#include "backend/baseline/select/pairs.h"

#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/integers.h"

namespace tenon::backend::baseline {
namespace {

RegisterPair multiplyPairs(Body &body, const llvm::BinaryOperator &operation) {
  body.values.claim({Reg::Rax, Reg::Rdx});
  const Operand left = body.values.memoryOf(*operation.getOperand(0));
  const Operand right = body.values.memoryOf(*operation.getOperand(1));
  body.code.load(Reg::Rax, left, 8);
  body.code.unary(Unary::Multiply, 8, right);
  for (const auto &[low, high] : {std::pair{left, right.plus(8)}, std::pair{right, left.plus(8)}}) {
    body.code.load(scratchRegister, low, 8);
    body.code.emit(op::imul, 8, scratchRegister, high);
    body.code.arithmetic(Arithmetic::Add, 8, Reg::Rdx, scratchRegister);
  }
  return {Reg::Rax, Reg::Rdx};
}

/// The processor shifts by the count's low six bits. If the seventh is set, the word that bits
/// leave goes to the other's place.
void shiftPairByCl(Body &body, Shift shift, RegisterPair pair) {
  Assembler &code = body.code;
  const bool isLeft = shift == Shift::Left;
  const Reg giver = isLeft ? pair.low : pair.high;
  const Reg receiver = isLeft ? pair.high : pair.low;
  code.emit(isLeft ? op::shld : op::shrd, 8, giver, receiver);
  code.shiftByCl(shift, 8, giver);
  if (shift == Shift::RightSigned) {
    code.move(scratchRegister, giver);
    code.shift(shift, 8, scratchRegister, 63);
  } else {
    code.loadImmediate(scratchRegister, 0);
  }
  code.testBits(Reg::Rcx, 64);
  code.moveIf(Condition::NotEqual, receiver, giver);
  code.moveIf(Condition::NotEqual, giver, scratchRegister);
}

RegisterPair shiftOperand(Body &body, const llvm::BinaryOperator &operation) {
  const Shift shift = shiftFor(operation.getOpcode());
  const Extension extension = shift == Shift::RightSigned ? Extension::Sign : Extension::Zero;
  const llvm::Value &count = *operation.getOperand(1);
  const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&count);
  if (!number)
    body.values.claim({Reg::Rcx});
  const RegisterPair pair = takePair(body, *operation.getOperand(0), extension);
  if (number) {
    shiftPair(body, shift, pair, number->getLimitedValue(127));
  } else {
    body.code.load(Reg::Rcx, body.values.memoryOf(count), 4);
    shiftPairByCl(body, shift, pair);
  }
  return pair;
}

void dividePairs(Body &body, const llvm::BinaryOperator &division) {
  const auto [isSigned, wantsQuotient] = divisionFor(division.getOpcode());
  static constexpr llvm::StringRef names[2][2] = {{"__umodti3", "__udivti3"},
                                                  {"__modti3", "__divti3"}};
  const Extension extension = isSigned ? Extension::Sign : Extension::Zero;
  callRuntime(body, division, names[isSigned][wantsQuotient],
              {{division.getOperand(0), extension}, {division.getOperand(1), extension}});
  receiveResult(body, division);
}

} // namespace

Arithmetic withCarry(Arithmetic operation) {
  if (operation == Arithmetic::Add)
    return Arithmetic::AddCarry;
  return operation == Arithmetic::Subtract ? Arithmetic::SubtractBorrow : operation;
}

RegisterPair takePair(Body &body, const llvm::Value &value, Extension extension) {
  const RegisterPair pair{body.values.temporary(), body.values.temporary()};
  const Operand place = body.values.memoryOf(value);
  body.code.load(pair.low, place, 8);
  body.code.extend(pair.high, place.plus(8), Body::shape(value).bits - 64, extension);
  return pair;
}

void storePair(Body &body, const Operand &place, RegisterPair pair) {
  body.code.store(place, pair.low, 8);
  body.code.store(place.plus(8), pair.high, 8);
}

void shiftPair(Body &body, Shift shift, RegisterPair pair, unsigned count) {
  Assembler &code = body.code;
  const bool isLeft = shift == Shift::Left;
  const Reg giver = isLeft ? pair.low : pair.high;
  const Reg receiver = isLeft ? pair.high : pair.low;
  if (count >= 64) {
    code.move(receiver, giver);
    code.shift(shift, 8, receiver, count - 64);
    if (shift == Shift::RightSigned)
      code.shift(shift, 8, giver, 63);
    else
      code.loadImmediate(giver, 0);
  } else if (count != 0) {
    code.move(scratchRegister, giver);
    code.shift(isLeft ? Shift::Right : Shift::Left, 8, scratchRegister, 64 - count);
    code.shift(isLeft ? Shift::Left : Shift::Right, 8, receiver, count);
    code.arithmetic(Arithmetic::Or, 8, receiver, scratchRegister);
    code.shift(shift, 8, giver, count);
  }
}

void selectPairArithmetic(Body &body, const llvm::BinaryOperator &operation) {
  if (operation.isIntDivRem())
    return dividePairs(body, operation);
  RegisterPair result{};
  if (const std::optional<Arithmetic> arithmetic = arithmeticFor(operation.getOpcode())) {
    result = takePair(body, *operation.getOperand(0), Extension::Any);
    const Operand right = body.values.memoryOf(*operation.getOperand(1));
    body.code.arithmetic(*arithmetic, 8, result.low, right);
    body.code.arithmetic(withCarry(*arithmetic), 8, result.high, right.plus(8));
  } else {
    result = operation.isShift() ? shiftOperand(body, operation) : multiplyPairs(body, operation);
  }
  storePair(body, body.values.defineInMemory(operation), result);
}

/// Subtracting with a borrow tells "less" from the rest, but not whether the two are equal.
Condition comparePairs(Body &body, const llvm::ICmpInst &comparison) {
  const Extension extension = comparison.isSigned() ? Extension::Sign : Extension::Zero;
  RegisterPair left = takePair(body, *comparison.getOperand(0), extension);
  RegisterPair right = takePair(body, *comparison.getOperand(1), extension);
  llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  if (comparison.isEquality()) {
    body.code.arithmetic(Arithmetic::Xor, 8, left.low, right.low);
    body.code.arithmetic(Arithmetic::Xor, 8, left.high, right.high);
    body.code.arithmetic(Arithmetic::Or, 8, left.low, left.high);
    return conditionFor(predicate);
  }
  if (llvm::ICmpInst::isGT(predicate) || llvm::ICmpInst::isLE(predicate)) {
    std::swap(left, right);
    predicate = llvm::CmpInst::getSwappedPredicate(predicate);
  }
  body.code.arithmetic(Arithmetic::Compare, 8, left.low, right.low);
  body.code.arithmetic(Arithmetic::SubtractBorrow, 8, left.high, right.high);
  return conditionFor(predicate);
}

} // namespace tenon::backend::baseline

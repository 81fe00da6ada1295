// Floating-point arithmetic.
#include "backend/baseline/select/floats.h"

#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/memory.h"

namespace tenon::backend::baseline {
namespace {

struct FloatOperation {
  op::Scalar sse;
  op::Plain x87;
  llvm::StringRef runtime;
};

FloatOperation floatOperationFor(unsigned opcode) {
  switch (opcode) {
  case llvm::Instruction::FAdd:
    return {op::Scalar::Add, op::Plain::Faddp, "__addtf3"};
  case llvm::Instruction::FSub:
    return {op::Scalar::Subtract, op::Plain::Fsubp, "__subtf3"};
  case llvm::Instruction::FMul:
    return {op::Scalar::Multiply, op::Plain::Fmulp, "__multf3"};
  default:
    return {op::Scalar::Divide, op::Plain::Fdivp, "__divtf3"};
  }
}

/// Each of the runtime's comparisons gives an integer, to be held against zero.
Condition compareQuadruples(Body &body, const llvm::FCmpInst &comparison) {
  using enum llvm::CmpInst::Predicate;
  static constexpr std::tuple<llvm::CmpInst::Predicate, llvm::StringRef, Condition> functions[] = {
      {FCMP_OEQ, "__eqtf2", Condition::Equal},          {FCMP_OGT, "__gttf2", Condition::Greater},
      {FCMP_OGE, "__getf2", Condition::GreaterOrEqual}, {FCMP_OLT, "__lttf2", Condition::Less},
      {FCMP_OLE, "__letf2", Condition::LessOrEqual},    {FCMP_ORD, "__unordtf2", Condition::Equal}};
  for (const auto &[predicate, name, condition] : functions) {
    if (predicate != comparison.getPredicate() && predicate != comparison.getInversePredicate())
      continue;
    callRuntime(body, comparison, name, {{comparison.getOperand(0)}, {comparison.getOperand(1)}});
    body.code.test(4, Reg::Rax);
    return predicate == comparison.getPredicate() ? condition : inverse(condition);
  }
  body.refuse(comparison, *comparison.getOperand(0)->getType());
  return Condition::Equal;
}

void changeExtendedSign(Body &body, const llvm::Instruction &instruction, SignChange change) {
  pushOnX87(body, *instruction.getOperand(0));
  body.code.emit(change == SignChange::Negate ? op::Plain::Fchs : op::Plain::Fabs);
  if (change == SignChange::CopyFromSecond) {
    const Label positive = body.code.newLabel();
    body.code.testBits(body.values.memoryOf(*instruction.getOperand(1)).plus(9), 0x80);
    body.code.jumpIf(Condition::Equal, positive);
    body.code.emit(op::Plain::Fchs);
    body.code.place(positive);
  }
  popResult(body, instruction);
}

} // namespace

std::optional<Format> formatOf(Body &body, const llvm::Instruction &instruction,
                               const llvm::Value &value) {
  switch (value.getType()->getTypeID()) {
  case llvm::Type::FloatTyID:
    return Format::Single;
  case llvm::Type::DoubleTyID:
    return Format::Double;
  case llvm::Type::X86_FP80TyID:
    return Format::Extended;
  case llvm::Type::FP128TyID:
    return Format::Quadruple;
  default:
    body.refuse(instruction, *value.getType());
    return std::nullopt;
  }
}

void pushOnX87(Body &body, const llvm::Value &value) {
  const Shape shape = Body::shape(value);
  if (shape.kind == Shape::X87)
    return body.code.emit(op::fld80, body.values.memoryOf(value));
  const Operand slot = body.values.scratchSlot();
  storeValue(body, slot, value);
  body.code.emit(shape.bits == 32 ? op::fld32 : op::fld64, slot);
}

void popResult(Body &body, const llvm::Instruction &result) {
  const Shape shape = Body::shape(result);
  if (shape.kind == Shape::X87)
    return body.code.emit(op::fstp80, body.values.defineInMemory(result));
  const Operand slot = body.values.scratchSlot();
  body.code.emit(shape.bits == 32 ? op::fstp32 : op::fstp64, slot);
  loadValue(body, result, slot);
}

void callMathFunction(Body &body, const llvm::Instruction &instruction, llvm::StringRef name,
                      unsigned operandCount) {
  const std::optional<Format> format = formatOf(body, instruction, *instruction.getOperand(0));
  if (!format)
    return;
  static constexpr llvm::StringRef suffixes[] = {"f", "", "l", "f128"};
  llvm::SmallVector<CallArgument, 3> arguments;
  for (const unsigned number : llvm::seq(operandCount))
    arguments.push_back({instruction.getOperand(number)});
  callRuntime(body, instruction, (name + suffixes[static_cast<unsigned>(*format)]).str(),
              arguments);
  receiveResult(body, instruction);
}

void selectFloatArithmetic(Body &body, const llvm::BinaryOperator &operation) {
  if (operation.getOpcode() == llvm::Instruction::FRem)
    return callMathFunction(body, operation, "fmod", 2);
  const std::optional<Format> format = formatOf(body, operation, operation);
  if (!format)
    return;
  const FloatOperation chosen = floatOperationFor(operation.getOpcode());
  const llvm::Value &left = *operation.getOperand(0);
  const llvm::Value &right = *operation.getOperand(1);
  if (isScalarSse(*format)) {
    const unsigned size = Body::shape(operation).size();
    const Reg result = body.values.take(left);
    body.code.sse(op::scalar(chosen.sse, size), result, body.values.operand(right, size));
    body.values.define(operation, result);
  } else if (format == Format::Extended) {
    pushOnX87(body, left);
    pushOnX87(body, right);
    body.code.emit(chosen.x87);
    popResult(body, operation);
  } else {
    callRuntime(body, operation, chosen.runtime, {{&left}, {&right}});
    receiveResult(body, operation);
  }
}

/// The processor sets the flags as for unsigned integers. Unordered operands set those for "below"
/// and for "equal" at once, with the parity flag.
Condition compareFloats(Body &body, const llvm::FCmpInst &comparison) {
  using enum llvm::CmpInst::Predicate;
  const llvm::Value *left = comparison.getOperand(0);
  const llvm::Value *right = comparison.getOperand(1);
  const std::optional<Format> format = formatOf(body, comparison, *left);
  if (!format)
    return Condition::Equal;
  llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  if (predicate == FCMP_TRUE || predicate == FCMP_FALSE) {
    body.code.test(8, Reg::Rsp);
    return predicate == FCMP_TRUE ? Condition::NotEqual : Condition::Equal;
  }
  if (format == Format::Quadruple)
    return compareQuadruples(body, comparison);

  const bool isInverted = llvm::CmpInst::isUnordered(predicate);
  if (isInverted)
    predicate = llvm::CmpInst::getInversePredicate(predicate);
  if (predicate == FCMP_OLT || predicate == FCMP_OLE)
    std::swap(left, right);
  const Reg parity = predicate == FCMP_OEQ ? body.values.temporary() : Reg::None;
  if (format == Format::Extended) {
    pushOnX87(body, *right);
    pushOnX87(body, *left);
    body.code.emit(op::Plain::Fucomip);
    body.code.emit(op::Plain::Fpop);
  } else {
    const Reg first = body.values.read(*left);
    body.code.sse(format == Format::Single ? op::ucomiss : op::ucomisd, first,
                  body.values.operand(*right, Body::shape(*right).size()));
  }

  Condition condition = Condition::NotEqual;
  if (predicate == FCMP_OEQ) {
    body.code.setIf(Condition::Equal, scratchRegister);
    body.code.setIf(Condition::NoParity, parity);
    body.code.arithmetic(Arithmetic::And, 1, parity, scratchRegister);
  } else if (predicate == FCMP_ORD) {
    condition = Condition::NoParity;
  } else if (predicate != FCMP_ONE) {
    condition =
        predicate == FCMP_OGT || predicate == FCMP_OLT ? Condition::Above : Condition::AboveOrEqual;
  }
  return isInverted ? inverse(condition) : condition;
}

void selectSignChange(Body &body, const llvm::Instruction &instruction, SignChange change) {
  if (Body::shape(instruction).kind == Shape::X87)
    return changeExtendedSign(body, instruction, change);
  const llvm::Constant &signBit = *llvm::ConstantFP::getNegativeZero(instruction.getType());
  const Reg result = body.values.take(signBit);
  if (change == SignChange::CopyFromSecond) {
    const Reg second = body.values.read(*instruction.getOperand(1));
    body.code.move(scratchSse, result);
    body.code.sse(op::andps, scratchSse, second);
  }
  body.code.sse(change == SignChange::Negate ? op::xorps : op::andnps, result,
                body.values.read(*instruction.getOperand(0)));
  if (change == SignChange::CopyFromSecond)
    body.code.sse(op::orps, result, scratchSse);
  body.values.define(instruction, result);
}

} // namespace tenon::backend::baseline

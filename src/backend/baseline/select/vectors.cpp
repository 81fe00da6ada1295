// Arithmetic on vectors of 8 and 16 bytes, with SSE2.
#include "backend/baseline/select/vectors.h"

#include "backend/baseline/select/integers.h"
#include "backend/baseline/select/memory.h"

namespace tenon::backend::baseline {
namespace {

constexpr Opcode pxor = packed(0x0FEF);

/// The code of an operation for lanes of 8, 16, 32 and 64 bits, or zero where there is none.
using ByLane = std::array<uint8_t, 4>;

std::optional<Opcode> forLanes(const ByLane &codes, const llvm::Value &vector) {
  const uint8_t code = codes[llvm::Log2_32(vector.getType()->getScalarSizeInBits() / 8)];
  return code != 0 ? std::optional(packed(0x0F00U | code)) : std::nullopt;
}

/// Operations on floats have no prefix.
Opcode forRealLanes(uint8_t code, const llvm::Value &vector) {
  return vector.getType()->getScalarType()->isFloatTy() ? Opcode{0x0F00U | code}
                                                        : packed(0x0F00U | code);
}

std::optional<Opcode> opcodeFor(const llvm::BinaryOperator &operation) {
  switch (operation.getOpcode()) {
  case llvm::Instruction::Add:
    return forLanes({0xFC, 0xFD, 0xFE, 0xD4}, operation);
  case llvm::Instruction::Sub:
    return forLanes({0xF8, 0xF9, 0xFA, 0xFB}, operation);
  case llvm::Instruction::Mul:
    return forLanes({0, 0xD5, 0, 0}, operation);
  case llvm::Instruction::And:
    return packed(0x0FDB);
  case llvm::Instruction::Or:
    return packed(0x0FEB);
  case llvm::Instruction::Xor:
    return pxor;
  case llvm::Instruction::FAdd:
    return forRealLanes(static_cast<uint8_t>(op::Scalar::Add), operation);
  case llvm::Instruction::FSub:
    return forRealLanes(static_cast<uint8_t>(op::Scalar::Subtract), operation);
  case llvm::Instruction::FMul:
    return forRealLanes(static_cast<uint8_t>(op::Scalar::Multiply), operation);
  case llvm::Instruction::FDiv:
    // The lanes that a narrow vector does not use would be divided by zero.
    return Body::shape(operation).bits == 128
               ? std::optional(forRealLanes(static_cast<uint8_t>(op::Scalar::Divide), operation))
               : std::nullopt;
  default:
    return std::nullopt;
  }
}

/// A product or a shift for which SSE2 has no instruction.
void computeLaneByLane(Body &body, const llvm::BinaryOperator &operation) {
  Assembler &code = body.code;
  const unsigned bits = operation.getType()->getScalarSizeInBits();
  const bool isSigned = operation.getOpcode() == llvm::Instruction::AShr;
  body.values.claim({Reg::Rcx});
  const Operand left = body.values.scratchSlot();
  const Operand right = body.values.scratchSlot();
  storeValue(body, left, *operation.getOperand(0));
  storeValue(body, right, *operation.getOperand(1));
  for (unsigned offset = 0; offset < Body::shape(operation).size(); offset += bits / 8) {
    code.extend(scratchRegister, left.plus(offset), bits,
                isSigned ? Extension::Sign : Extension::Zero);
    code.load(Reg::Rcx, right.plus(offset), bits / 8);
    if (operation.isShift())
      code.shiftByCl(shiftFor(operation.getOpcode()), 8, scratchRegister);
    else
      code.emit(op::imul, 8, scratchRegister, Reg::Rcx);
    code.store(left.plus(offset), scratchRegister, bits / 8);
  }
  loadValue(body, operation, left);
}

/// Returns false unless all lanes are shifted alike, and an instruction can do that.
bool shiftAtOnce(Body &body, const llvm::BinaryOperator &operation) {
  const auto *counts = llvm::dyn_cast<llvm::Constant>(operation.getOperand(1));
  const auto *count =
      counts ? llvm::dyn_cast_or_null<llvm::ConstantInt>(counts->getSplatValue()) : nullptr;
  const unsigned bits = operation.getType()->getScalarSizeInBits();
  const Shift shift = shiftFor(operation.getOpcode());
  if (!count || bits == 8 || (bits == 64 && shift == Shift::RightSigned))
    return false;
  const Reg reg = body.values.take(*operation.getOperand(0));
  shiftLanes(body, shift, bits, reg, *count);
  body.values.define(operation, reg);
  return true;
}

/// SSE2 knows "equal" and a signed "greater". None if the lanes are too wide.
Reg compareIntegerLanes(Body &body, const llvm::ICmpInst &comparison) {
  const llvm::Value *left = comparison.getOperand(0);
  const llvm::Value *right = comparison.getOperand(1);
  llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  const bool isInverted =
      predicate == llvm::CmpInst::ICMP_NE || llvm::CmpInst::isNonStrictPredicate(predicate);
  if (isInverted)
    predicate = llvm::CmpInst::getInversePredicate(predicate);
  if (llvm::ICmpInst::isLT(predicate))
    std::swap(left, right);
  const std::optional<Opcode> opcode = forLanes(
      comparison.isEquality() ? ByLane{0x74, 0x75, 0x76} : ByLane{0x64, 0x65, 0x66}, *left);
  if (!opcode)
    return Reg::None;
  llvm::Type *type = left->getType();
  const Reg result = body.values.take(*left);
  const Reg other = body.values.take(*right);
  if (comparison.isUnsigned()) {
    const auto signs = llvm::APInt::getSignMask(type->getScalarSizeInBits());
    body.values.loadInto(scratchSse, *llvm::ConstantInt::get(type, signs));
    body.code.sse(pxor, result, scratchSse);
    body.code.sse(pxor, other, scratchSse);
  }
  body.code.sse(*opcode, result, other);
  if (isInverted)
    body.code.sse(pxor, result, body.values.read(*llvm::Constant::getAllOnesValue(type)));
  return result;
}

/// None for a predicate that SSE2 lacks, with the operands either way round.
Reg compareRealLanes(Body &body, const llvm::FCmpInst &comparison) {
  using enum llvm::CmpInst::Predicate;
  static constexpr std::array predicates = {FCMP_OEQ, FCMP_OLT, FCMP_OLE, FCMP_UNO,
                                            FCMP_UNE, FCMP_UGE, FCMP_UGT, FCMP_ORD};
  const bool swaps = !llvm::is_contained(predicates, comparison.getPredicate());
  const auto *found =
      llvm::find(predicates, swaps ? comparison.getSwappedPredicate() : comparison.getPredicate());
  if (found == predicates.end())
    return Reg::None;
  const llvm::Value &left = *comparison.getOperand(swaps);
  const Reg result = body.values.take(left);
  body.code.emitWithByte(forRealLanes(0xC2, left), result,
                         body.values.read(*comparison.getOperand(!swaps)),
                         found - predicates.begin());
  return result;
}

} // namespace

void applyPacked(Body &body, const llvm::Instruction &instruction, Opcode opcode) {
  const Reg result = body.values.take(*instruction.getOperand(0));
  body.code.sse(opcode, result, body.values.read(*instruction.getOperand(1)));
  body.values.define(instruction, result);
}

void shiftLanes(Body &body, Shift shift, unsigned laneBits, Reg reg, const llvm::Value &count) {
  // The codes for lanes of 16, 32 and 64 bits follow each other.
  const unsigned step = llvm::Log2_32(laneBits / 16);
  const unsigned first = shift == Shift::Left ? 0x0FF1 : shift == Shift::Right ? 0x0FD1 : 0x0FE1;
  if (count.getType()->isVectorTy())
    return body.code.sse(packed(first + step), reg, body.values.read(count));
  body.code.move(scratchSse, body.values.takeExtended(count, Extension::Zero));
  body.code.sse(packed(first + step), reg, scratchSse);
}

void selectVectorArithmetic(Body &body, const llvm::BinaryOperator &operation) {
  if (const std::optional<Opcode> opcode = opcodeFor(operation))
    applyPacked(body, operation, *opcode);
  else if (!operation.isShift() && operation.getOpcode() != llvm::Instruction::Mul)
    body.refuse(operation, *operation.getType());
  else if (!operation.isShift() || !shiftAtOnce(body, operation))
    computeLaneByLane(body, operation);
}

void selectVectorCast(Body &body, const llvm::CastInst &cast) {
  const llvm::Value &source = *cast.getOperand(0);
  const bool toReal = llvm::isa<llvm::SIToFPInst>(cast);
  if ((!toReal && !llvm::isa<llvm::FPToSIInst>(cast)) || Body::shape(cast).bits != 128 ||
      cast.getType()->getScalarSizeInBits() != 32 || source.getType()->getScalarSizeInBits() != 32)
    return body.refuse(cast, *source.getType());
  const Reg reg = body.values.take(source);
  body.code.sse(toReal ? Opcode{0x0F5B} : Opcode{0x0F5B, 0xF3}, reg, reg);
  body.values.define(cast, reg);
}

const llvm::SExtInst *maskMadeOf(const llvm::Value &comparison) {
  const auto *compare = llvm::dyn_cast<llvm::CmpInst>(&comparison);
  const auto *mask =
      compare && compare->hasOneUse() && compare->user_back() == compare->getNextNode()
          ? llvm::dyn_cast<llvm::SExtInst>(compare->user_back())
          : nullptr;
  const llvm::Type *compared = mask ? compare->getOperand(0)->getType() : nullptr;
  return mask && compared->isVectorTy() && shapeOf(*compared).kind == Shape::Sse &&
                 compared->getScalarSizeInBits() == mask->getType()->getScalarSizeInBits()
             ? mask
             : nullptr;
}

void selectMask(Body &body, const llvm::CmpInst &comparison) {
  const auto *integers = llvm::dyn_cast<llvm::ICmpInst>(&comparison);
  const Reg result = integers ? compareIntegerLanes(body, *integers)
                              : compareRealLanes(body, llvm::cast<llvm::FCmpInst>(comparison));
  if (result == Reg::None)
    return body.refuse(comparison, *comparison.getOperand(0)->getType());
  body.values.define(*maskMadeOf(comparison), result);
}

} // namespace tenon::backend::baseline

// Conversions to, from and between floating-point types.
//
// The processor converts only signed integers. A narrower unsigned one is a signed one of 64 bits,
// so only `uint64_t` needs more.
#include "backend/baseline/select/conversions.h"

#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/floats.h"
#include "backend/baseline/select/vectors.h"
#include "backend/baseline/unit/constants.h"

#include <cmath>

namespace tenon::backend::baseline {
namespace {

/// The letters for a type in the names of the runtime's functions.
llvm::StringRef modeOf(Format format) {
  static constexpr llvm::StringRef modes[] = {"sf", "df", "xf", "tf"};
  return modes[static_cast<unsigned>(format)];
}
llvm::StringRef modeOf(Shape integer) {
  return integer.kind == Shape::Pair ? "ti" : "di";
}

void convertByRuntime(Body &body, const llvm::CastInst &cast, const llvm::Twine &name,
                      Extension extension = Extension::Any) {
  callRuntime(body, cast, name.str(), {{cast.getOperand(0), extension}});
  receiveResult(body, cast);
}

Operand powerOfTwo(Body &body, llvm::Type &type, int exponent) {
  return Operand::of(pooled(body.unit, *llvm::ConstantFP::get(&type, std::ldexp(1.0, exponent))));
}

Operand singlePowerOfTwo(Body &body, int exponent) {
  return powerOfTwo(body, *llvm::Type::getFloatTy(body.ir.getContext()), exponent);
}

void convertWordToExtended(Body &body, Reg integer, bool isUnsigned64) {
  const Operand slot = body.values.scratchSlot();
  body.code.store(slot, integer, 8);
  body.code.emit(op::fild64, slot);
  if (!isUnsigned64)
    return;
  const Label done = body.code.newLabel();
  body.code.test(8, integer);
  body.code.jumpIf(Condition::NoSign, done);
  body.code.emit(op::fadd32, singlePowerOfTwo(body, 64));
  body.code.place(done);
}

/// A number of 2^63 or more is halved, with the lost bit kept in the lowest so that it rounds
/// alike.
Reg convertWordToSse(Body &body, Reg integer, unsigned size, bool isUnsigned64) {
  Assembler &code = body.code;
  const Reg result = body.values.temporary(Bank::Sse);
  const Opcode convert = op::scalar(op::Scalar::FromInteger, size);
  // The conversion keeps the rest of the register, and would wait for it.
  code.sse(op::xorps, result, result);
  code.emit(convert, 8, result, integer);
  if (!isUnsigned64)
    return result;
  const Label done = code.newLabel();
  code.test(8, integer);
  code.jumpIf(Condition::NoSign, done);
  code.extend(scratchRegister, integer, 1, Extension::Zero);
  code.shift(Shift::Right, 8, integer, 1);
  code.arithmetic(Arithmetic::Or, 8, integer, scratchRegister);
  code.emit(convert, 8, result, integer);
  code.sse(op::scalar(op::Scalar::Add, size), result, result);
  code.place(done);
  return result;
}

/// Pops the x87's stack. Its rounding is set towards zero for as long as that takes.
void truncateTopOfX87(Body &body, Reg result, unsigned size, const Operand &slot) {
  constexpr int32_t towardsZero = 0xC00;
  Assembler &code = body.code;
  const Operand usual = slot.plus(8);
  const Operand changed = slot.plus(12);
  code.emit(op::fnstcw, usual);
  code.load(result, usual, 2);
  code.arithmeticImmediate(Arithmetic::Or, 4, result, towardsZero);
  code.store(changed, result, 2);
  code.emit(op::fldcw, changed);
  code.emit(size == 4 ? op::fistp32 : op::fistp64, slot);
  code.emit(op::fldcw, usual);
  code.load(result, slot, size);
}

} // namespace

void selectIntegerToFloat(Body &body, const llvm::CastInst &cast) {
  if (cast.getType()->isVectorTy())
    return selectVectorCast(body, cast);
  const std::optional<Format> format = formatOf(body, cast, cast);
  if (!format)
    return;
  const bool isSigned = llvm::isa<llvm::SIToFPInst>(cast);
  const Extension extension = isSigned ? Extension::Sign : Extension::Zero;
  const Shape source = Body::shape(*cast.getOperand(0));
  if (source.kind == Shape::Pair || format == Format::Quadruple)
    return convertByRuntime(body, cast,
                            (isSigned ? "__float" : "__floatun") + modeOf(source) + modeOf(*format),
                            extension);
  const Reg integer = body.values.takeExtended(*cast.getOperand(0), extension);
  const bool isUnsigned64 = !isSigned && source.bits == 64;
  if (isScalarSse(*format))
    return body.values.define(
        cast, convertWordToSse(body, integer, Body::shape(cast).size(), isUnsigned64));
  convertWordToExtended(body, integer, isUnsigned64);
  popResult(body, cast);
}

void selectFloatToInteger(Body &body, const llvm::CastInst &cast) {
  if (cast.getType()->isVectorTy())
    return selectVectorCast(body, cast);
  const llvm::Value &source = *cast.getOperand(0);
  const std::optional<Format> format = formatOf(body, cast, source);
  if (!format)
    return;
  const bool isSigned = llvm::isa<llvm::FPToSIInst>(cast);
  const Shape target = Body::shape(cast);
  if (target.kind == Shape::Pair || format == Format::Quadruple)
    return convertByRuntime(body, cast,
                            (isSigned ? "__fix" : "__fixuns") + modeOf(*format) + modeOf(target));

  Assembler &code = body.code;
  const unsigned size = target.bits + !isSigned <= 32 ? 4 : 8;
  const bool isUnsigned64 = !isSigned && target.bits == 64;
  const Reg result = body.values.temporary();
  // For `uint64_t`, the scratch register gets the number less 2^63.
  if (format == Format::Extended) {
    const Operand slot = body.values.scratchSlot();
    pushOnX87(body, source);
    truncateTopOfX87(body, result, size, slot);
    if (isUnsigned64) {
      pushOnX87(body, source);
      code.emit(op::fsub32, singlePowerOfTwo(body, 63));
      truncateTopOfX87(body, scratchRegister, size, slot);
    }
  } else {
    const unsigned sourceSize = Body::shape(source).size();
    const Opcode truncate = op::scalar(op::Scalar::TruncateToInteger, sourceSize);
    const Reg number = body.values.read(source);
    code.emit(truncate, size, result, number);
    if (isUnsigned64) {
      code.move(scratchSse, number);
      code.sse(op::scalar(op::Scalar::Subtract, sourceSize), scratchSse,
               powerOfTwo(body, *source.getType(), 63));
      code.emit(truncate, size, scratchRegister, scratchSse);
    }
  }
  // What does not fit a signed integer has become 2^63, so the rest is still to be added.
  if (isUnsigned64) {
    code.arithmetic(Arithmetic::Or, 8, scratchRegister, result);
    code.test(8, result);
    code.moveIf(Condition::Sign, result, scratchRegister);
  }
  body.values.define(cast, result);
}

void selectFloatToFloat(Body &body, const llvm::CastInst &cast) {
  const llvm::Value &source = *cast.getOperand(0);
  const std::optional<Format> from = formatOf(body, cast, source);
  const std::optional<Format> to = formatOf(body, cast, cast);
  if (!from || !to)
    return;
  if (from == Format::Quadruple || to == Format::Quadruple)
    return convertByRuntime(
        body, cast, (*to > *from ? "__extend" : "__trunc") + modeOf(*from) + modeOf(*to) + "2");
  if (from == Format::Extended || to == Format::Extended) {
    pushOnX87(body, source);
    return popResult(body, cast);
  }
  const Reg result = body.values.take(source);
  body.code.sse(op::scalar(op::Scalar::ToOtherSize, Body::shape(source).size()), result, result);
  body.values.define(cast, result);
}

} // namespace tenon::backend::baseline

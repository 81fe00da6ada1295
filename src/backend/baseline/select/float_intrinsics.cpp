// LLVM's intrinsics on floating-point numbers.
#include "backend/baseline/select/float_intrinsics.h"

#include "backend/baseline/select/floats.h"
#include "backend/baseline/select/memory.h"

namespace tenon::backend::baseline {
namespace {

/// The functions of the C library that have the names and the operands of intrinsics.
bool isLibraryFunction(llvm::Intrinsic::ID id) {
  using enum llvm::Intrinsic::IndependentIntrinsics;
  static constexpr llvm::Intrinsic::ID functions[] = {
      acos,  asin,  atan,      atan2,   ceil, cos,   cosh, exp,    exp10,     exp2,
      floor, fma,   ldexp,     llround, log,  log10, log2, lround, nearbyint, pow,
      rint,  round, roundeven, sin,     sinh, tan,   tanh, trunc};
  return llvm::is_contained(functions, id);
}

/// The constant of SSE4.1's rounding instruction. Its fourth bit keeps it from raising "inexact".
std::optional<uint8_t> roundingFor(llvm::Intrinsic::ID id) {
  static constexpr std::pair<llvm::Intrinsic::ID, uint8_t> modes[] = {
      {llvm::Intrinsic::roundeven, 8}, {llvm::Intrinsic::floor, 9},
      {llvm::Intrinsic::ceil, 10},     {llvm::Intrinsic::trunc, 11},
      {llvm::Intrinsic::rint, 4},      {llvm::Intrinsic::nearbyint, 12}};
  for (const auto &[known, mode] : modes)
    if (known == id)
      return mode;
  return std::nullopt;
}

Reg multiplyAndAdd(Body &body, const llvm::IntrinsicInst &call, unsigned size) {
  Values &values = body.values;
  if (body.features.hasFusedMultiplyAdd) {
    const Reg sum = values.take(*call.getArgOperand(2));
    const Reg left = values.read(*call.getArgOperand(0));
    body.code.fusedMultiplyAdd(size, sum, left, values.read(*call.getArgOperand(1)));
    return sum;
  }
  const Reg result = values.take(*call.getArgOperand(0));
  body.code.sse(op::scalar(op::Scalar::Multiply, size), result,
                values.operand(*call.getArgOperand(1), size));
  body.code.sse(op::scalar(op::Scalar::Add, size), result,
                values.operand(*call.getArgOperand(2), size));
  return result;
}

/// The instruction gives its second operand if either is a NaN.
Reg chooseNumber(Body &body, const llvm::IntrinsicInst &call, unsigned size) {
  const Reg result = body.values.take(*call.getArgOperand(1));
  const Reg first = body.values.read(*call.getArgOperand(0));
  const Label done = body.code.newLabel();
  body.code.sse(size == 4 ? op::ucomiss : op::ucomisd, first, first);
  body.code.jumpIf(Condition::Parity, done);
  const bool isLeast = call.getIntrinsicID() == llvm::Intrinsic::minnum;
  body.code.sse(op::scalar(isLeast ? op::Scalar::Minimum : op::Scalar::Maximum, size), result,
                first);
  body.code.place(done);
  return result;
}

llvm::FPClassTest classesWantedBy(const llvm::IntrinsicInst &test) {
  return static_cast<llvm::FPClassTest>(
      llvm::cast<llvm::ConstantInt>(test.getArgOperand(1))->getZExtValue());
}

/// Each class is a range of the bit patterns. Where the sign does not matter it is dropped first.
Reg testClass(Body &body, const llvm::IntrinsicInst &call) {
  Assembler &code = body.code;
  const llvm::Value &value = *call.getArgOperand(0);
  const llvm::FPClassTest wanted = classesWantedBy(call);
  const llvm::fltSemantics &format = value.getType()->getFltSemantics();
  const uint64_t normal = uint64_t{1} << (llvm::APFloat::semanticsPrecision(format) - 1);
  const uint64_t infinity = llvm::APFloat::getInf(format).bitcastToAPInt().getZExtValue();
  const unsigned bits = Body::shape(value).bits;
  const uint64_t sign = uint64_t{1} << (bits - 1);
  const std::pair<llvm::FPClassTest, uint64_t> starts[] = {
      {llvm::fcPosZero, 0},         {llvm::fcPosSubnormal, 1},
      {llvm::fcPosNormal, normal},  {llvm::fcPosInf, infinity},
      {llvm::fcSNan, infinity + 1}, {llvm::fcQNan, infinity + normal / 2}};
  const bool ignoresSign = llvm::fneg(wanted) == wanted;

  const Reg number = body.values.read(value);
  const Reg pattern = body.values.temporary();
  const Reg result = body.values.temporary();
  code.move(pattern, number);
  code.extend(pattern, pattern, bits - ignoresSign, Extension::Zero);
  // The answer flips at each start of a range where it differs from the one before.
  bool isWanted = wanted & llvm::fcPosZero;
  code.loadImmediate(result, isWanted);
  const uint64_t halves[] = {0, sign};
  for (const uint64_t half : llvm::ArrayRef(halves).drop_back(ignoresSign))
    for (const auto &[positive, start] : starts) {
      if (isWanted == static_cast<bool>(wanted & (half ? llvm::fneg(positive) : positive)))
        continue;
      isWanted = !isWanted;
      code.loadImmediate(scratchRegister, half + start - 1);
      code.arithmetic(Arithmetic::Compare, 8, scratchRegister, pattern);
      code.arithmeticImmediate(Arithmetic::AddCarry, 4, result, 0);
    }
  return result;
}

/// None if the intrinsic is no instruction of SSE's.
Reg computeOnSse(Body &body, const llvm::IntrinsicInst &call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  const llvm::Value &first = *call.getArgOperand(0);
  const unsigned size = Body::shape(first).size();
  if (const std::optional<uint8_t> mode = roundingFor(id); mode && body.features.hasRounding) {
    const Reg reg = body.values.take(first);
    body.code.emitWithByte(size == 4 ? op::roundss : op::roundsd, reg, reg, *mode);
    return reg;
  }
  switch (id) {
  case llvm::Intrinsic::fma:
    return body.features.hasFusedMultiplyAdd ? multiplyAndAdd(body, call, size) : Reg::None;
  case llvm::Intrinsic::fmuladd:
    return multiplyAndAdd(body, call, size);
  case llvm::Intrinsic::minnum:
  case llvm::Intrinsic::maxnum:
    return chooseNumber(body, call, size);
  case llvm::Intrinsic::is_fpclass:
    return testClass(body, call);
  case llvm::Intrinsic::sqrt: {
    const Reg reg = body.values.take(first);
    body.code.sse(op::scalar(op::Scalar::SquareRoot, size), reg, reg);
    return reg;
  }
  case llvm::Intrinsic::lrint:
  case llvm::Intrinsic::llrint: {
    if (Body::shape(call).kind != Shape::Word)
      return Reg::None;
    const Reg reg = body.values.temporary();
    body.code.emit(op::scalar(op::Scalar::RoundToInteger, size), 8, reg, body.values.read(first));
    return reg;
  }
  default:
    return Reg::None;
  }
}

/// The x87 numbers the classes with three bits of its status, and has the sign among them. It does
/// not tell the two kinds of NaN apart. An encoding that it does not support counts as a NaN.
bool testExtendedClass(Body &body, const llvm::IntrinsicInst &call) {
  const llvm::FPClassTest wanted = classesWantedBy(call);
  if ((wanted & llvm::fcNan) != llvm::fcNone && (wanted & llvm::fcNan) != llvm::fcNan)
    return false;
  // By bits 8, 9, 10 and 14 of the status word.
  using enum llvm::FPClassTest;
  static constexpr llvm::FPClassTest classes[] = {
      fcNan,     fcNan,  fcNan,     fcNan,  fcPosNormal,    fcPosInf, fcNegNormal,   fcNegInf,
      fcPosZero, fcNone, fcNegZero, fcNone, fcPosSubnormal, fcNone,   fcNegSubnormal};
  uint32_t answers = 0;
  for (const auto [number, each] : llvm::enumerate(classes))
    answers |= static_cast<uint32_t>((wanted & each) != fcNone) << number;
  Assembler &code = body.code;
  body.values.claim({Reg::Rax, Reg::Rcx});
  pushOnX87(body, *call.getArgOperand(0));
  for (const op::Plain step : {op::Plain::Fxam, op::Plain::Fnstsw, op::Plain::Fpop})
    code.emit(step);
  code.shift(Shift::Right, 4, Reg::Rax, 8);
  code.extend(Reg::Rcx, Reg::Rax, 3, Extension::Zero);
  code.shift(Shift::Right, 4, Reg::Rax, 3);
  code.arithmeticImmediate(Arithmetic::And, 4, Reg::Rax, 8);
  code.arithmetic(Arithmetic::Or, 4, Reg::Rcx, Reg::Rax);
  code.loadImmediate(Reg::Rax, answers);
  code.shiftByCl(Shift::Right, 4, Reg::Rax);
  body.values.define(call, Reg::Rax);
  return true;
}

bool roundExtended(Body &body, const llvm::IntrinsicInst &call) {
  if (Body::shape(call).kind != Shape::Word)
    return false;
  const Operand slot = body.values.scratchSlot();
  pushOnX87(body, *call.getArgOperand(0));
  body.code.emit(op::fistp64, slot);
  loadValue(body, call, slot);
  return true;
}

bool computeOnX87(Body &body, const llvm::IntrinsicInst &call) {
  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::is_fpclass:
    return testExtendedClass(body, call);
  case llvm::Intrinsic::lrint:
  case llvm::Intrinsic::llrint:
    return roundExtended(body, call);
  case llvm::Intrinsic::minnum:
  case llvm::Intrinsic::maxnum:
    callMathFunction(body, call, call.getIntrinsicID() == llvm::Intrinsic::minnum ? "fmin" : "fmax",
                     2);
    return true;
  case llvm::Intrinsic::sqrt:
    pushOnX87(body, *call.getArgOperand(0));
    body.code.emit(op::Plain::Fsqrt);
    break;
  case llvm::Intrinsic::fmuladd:
    pushOnX87(body, *call.getArgOperand(0));
    pushOnX87(body, *call.getArgOperand(1));
    body.code.emit(op::Plain::Fmulp);
    pushOnX87(body, *call.getArgOperand(2));
    body.code.emit(op::Plain::Faddp);
    break;
  default:
    return false;
  }
  popResult(body, call);
  return true;
}

std::optional<SignChange> signChangeFor(llvm::Intrinsic::ID id) {
  if (id == llvm::Intrinsic::fabs)
    return SignChange::Clear;
  return id == llvm::Intrinsic::copysign ? std::optional(SignChange::CopyFromSecond) : std::nullopt;
}

/// The library's functions take an `int`, and give a `long`.
bool hasLibraryTypes(const llvm::IntrinsicInst &call) {
  const llvm::Type &last = *call.getArgOperand(call.arg_size() - 1)->getType();
  return (!last.isIntegerTy() || last.isIntegerTy(32)) && Body::shape(call).kind != Shape::Pair;
}

} // namespace

bool selectFloatIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  if (call.arg_empty() || !call.getArgOperand(0)->getType()->isFPOrFPVectorTy())
    return false;
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  const llvm::Type &type = *call.getArgOperand(0)->getType();
  if (const std::optional<SignChange> change = signChangeFor(id)) {
    selectSignChange(body, call, *change);
    return true;
  }
  if (type.isFP128Ty() || type.isVectorTy())
    return false;
  if (type.isX86_FP80Ty()) {
    if (computeOnX87(body, call))
      return true;
  } else if (const Reg result = computeOnSse(body, call); result != Reg::None) {
    body.values.define(call, result);
    return true;
  }
  // With SSE4.1, LLVM needs no library for this one.
  if (!isLibraryFunction(id) || !hasLibraryTypes(call) ||
      (id == llvm::Intrinsic::round && body.features.hasRounding))
    return false;
  callMathFunction(body, call, llvm::Intrinsic::getBaseName(id).substr(std::size("llvm")),
                   call.arg_size());
  return true;
}

} // namespace tenon::backend::baseline

// LLVM's intrinsics: those on memory and the stack, and the way to the others.
#include "backend/baseline/select/intrinsics.h"

#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/float_intrinsics.h"
#include "backend/baseline/select/integer_intrinsics.h"
#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/parameters.h"
#include "backend/baseline/select/thread_locals.h"
#include "backend/baseline/select/vector_intrinsics.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::backend::baseline {
namespace {

/// In bytes: the psABI's `va_list`.
constexpr unsigned variadicListSize = 24;

std::optional<uint64_t> unrolledLengthOf(const llvm::MemIntrinsic &call) {
  const auto *length = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
  return length && length->getValue().ule(largestUnrolled) ? std::optional(length->getZExtValue())
                                                           : std::nullopt;
}

void copyBetweenOperands(Body &body, const llvm::CallBase &call, uint64_t size) {
  const Operand to = body.values.pointee(*call.getArgOperand(0));
  copyBytes(body, to, body.values.pointee(*call.getArgOperand(1)), size);
}

void fillUnrolled(Body &body, const llvm::MemSetInst &fill, uint8_t byte, uint64_t size) {
  const Operand to = body.values.pointee(*fill.getRawDest());
  body.code.loadImmediate(scratchRegister, UINT64_MAX / 255 * byte);
  for (uint64_t done = 0; done < size;) {
    const unsigned step = llvm::bit_floor(std::min<uint64_t>(size - done, 8));
    body.code.store(to.plus(done), scratchRegister, step);
    done += step;
  }
}

/// Returns false if it would take a call, and the intrinsic forbids that.
bool selectBlockOperation(Body &body, const llvm::MemIntrinsic &call) {
  const std::optional<uint64_t> length = unrolledLengthOf(call);
  const auto *fill = llvm::dyn_cast<llvm::MemSetInst>(&call);
  const auto *byte = fill ? llvm::dyn_cast<llvm::ConstantInt>(fill->getValue()) : nullptr;
  const bool isCopy = llvm::isa<llvm::MemCpyInst>(call);
  if (length && byte)
    fillUnrolled(body, *fill, byte->getZExtValue(), *length);
  // One load and one store may overlap.
  else if (length && !fill && (isCopy || (*length <= 8 && llvm::popcount(*length) <= 1)))
    copyBetweenOperands(body, call, *length);
  else if (call.isForceInlined() || Body::shape(*call.getLength()).kind != Shape::Word)
    return false;
  else
    callRuntime(body, call,
                fill     ? "memset"
                : isCopy ? "memcpy"
                         : "memmove",
                {{call.getRawDest()},
                 {call.getArgOperand(1), Extension::Zero},
                 {call.getLength(), Extension::Zero}});
  return true;
}

uint64_t constantOperand(const llvm::CallBase &call, unsigned number) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(number))->getZExtValue();
}

Reg outerFrame(Body &body, uint64_t depth) {
  const Reg reg = body.values.temporary();
  body.code.move(reg, Reg::Rbp);
  for (; depth != 0; --depth)
    body.code.load(reg, Operand::at(reg), 8);
  return reg;
}

/// None if the intrinsic is not one of these.
Reg computeFromFrame(Body &body, const llvm::IntrinsicInst &call) {
  constexpr int32_t returnAddress = 8;
  Reg reg = Reg::None;
  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::frameaddress:
    return outerFrame(body, constantOperand(call, 0));
  case llvm::Intrinsic::returnaddress:
    reg = outerFrame(body, constantOperand(call, 0));
    body.code.load(reg, Operand::at(reg, returnAddress), 8);
    break;
  case llvm::Intrinsic::stacksave:
    reg = body.values.temporary();
    body.code.move(reg, Reg::Rsp);
    break;
  case llvm::Intrinsic::eh_typeid_for:
    if (const auto *type = llvm::dyn_cast<llvm::Constant>(call.getArgOperand(0))) {
      reg = body.values.temporary();
      body.code.loadImmediate(reg, body.compiled.numberOfType(*type));
    }
    break;
  default:
    break;
  }
  return reg;
}

void prefetch(Body &body, const llvm::CallBase &call) {
  // The extension counts from the nearest cache, and is zero for data that is not to stay.
  const uint64_t locality = constantOperand(call, 2);
  const auto extension = static_cast<uint8_t>((4 - locality) % 4);
  body.code.emit({{0x0F18}, extension}, body.values.pointee(*call.getArgOperand(0)));
}

std::optional<op::Plain> plainInstructionFor(llvm::Intrinsic::ID id) {
  switch (id) {
  case llvm::Intrinsic::trap:
    return op::Plain::Undefined;
  case llvm::Intrinsic::debugtrap:
    return op::Plain::Breakpoint;
  case llvm::Intrinsic::x86_sse2_pause:
    return op::Plain::Pause;
  case llvm::Intrinsic::x86_sse2_mfence:
    return op::Plain::Mfence;
  case llvm::Intrinsic::x86_sse2_lfence:
    return op::Plain::Lfence;
  case llvm::Intrinsic::x86_sse_sfence:
    return op::Plain::Sfence;
  default:
    return std::nullopt;
  }
}

bool selectGeneralIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  switch (call.getIntrinsicID()) {
  // These speak only to an optimiser, or ask for what x86-64 does by itself.
  case llvm::Intrinsic::assume:
  case llvm::Intrinsic::clear_cache:
  case llvm::Intrinsic::donothing:
  case llvm::Intrinsic::experimental_noalias_scope_decl:
  case llvm::Intrinsic::fake_use:
  case llvm::Intrinsic::lifetime_end:
  case llvm::Intrinsic::lifetime_start:
  case llvm::Intrinsic::sideeffect:
  case llvm::Intrinsic::vaend:
  case llvm::Intrinsic::var_annotation:
    break;
  case llvm::Intrinsic::annotation:
  case llvm::Intrinsic::expect:
  case llvm::Intrinsic::expect_with_probability:
  case llvm::Intrinsic::launder_invariant_group:
  case llvm::Intrinsic::ptr_annotation:
  case llvm::Intrinsic::strip_invariant_group:
    copyValue(body, call, *call.getArgOperand(0));
    break;
  case llvm::Intrinsic::vastart:
    selectVariadicStart(body, call);
    break;
  case llvm::Intrinsic::vacopy:
    copyBetweenOperands(body, call, variadicListSize);
    break;
  case llvm::Intrinsic::stackrestore:
    body.code.move(Reg::Rsp, body.values.read(*call.getArgOperand(0)));
    break;
  case llvm::Intrinsic::threadlocal_address:
    selectThreadLocalAddress(body, call);
    break;
  case llvm::Intrinsic::thread_pointer:
    selectThreadPointer(body, call);
    break;
  case llvm::Intrinsic::prefetch:
    prefetch(body, call);
    break;
  default:
    return false;
  }
  return true;
}

bool selectAnyIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  if (const auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
    return selectBlockOperation(body, *block);
  if (const std::optional<op::Plain> instruction = plainInstructionFor(call.getIntrinsicID())) {
    body.code.emit(*instruction);
    return true;
  }
  if (const Reg result = computeFromFrame(body, call); result != Reg::None) {
    body.values.define(call, result);
    return true;
  }
  return selectGeneralIntrinsic(body, call) || selectIntegerIntrinsic(body, call) ||
         selectFloatIntrinsic(body, call) || selectVectorIntrinsic(body, call);
}

} // namespace

void selectIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  body.vetter.vet(call.getAttributes());
  if (call.isMustTailCall() || !selectAnyIntrinsic(body, call))
    body.unit.refuse("the intrinsic '" + call.getCalledFunction()->getName() + "'");
}

} // namespace tenon::backend::baseline

// Shadows across calls.
//
// The caller stores its arguments' shadows as if the arguments lay in the transfer area, and an
// instrumented callee takes them and clears them. Signatures do not change, so either side may be
// uninstrumented: seals reject what is stale, and what is still there after the call has left
// instrumented code. For a struct in memory or in an integer, only the address is passed.
#include "numeric/calls.h"

#include "numeric/preparation.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::numeric {
namespace {

/// Hands out the slots of the area, in the same way on both sides of a call.
class ArgumentSlots {
public:
  explicit ArgumentSlots(const llvm::DataLayout &layout) : layout_(layout) {}

  std::optional<uint64_t> next(llvm::Type *type) {
    if (!holdsNumbers(type))
      return std::nullopt;
    const uint64_t offset = std::exchange(used_, used_ + layout_.getTypeAllocSize(type));
    return used_ <= TenonArgumentBytes ? std::optional(offset) : std::nullopt;
  }

private:
  const llvm::DataLayout &layout_;
  uint64_t used_ = 0;
};

constexpr unsigned resultSource = TenonMostSources;

llvm::Value *sourceSlot(Frame &frame, unsigned index) {
  return frame.transferSlot(TenonSourceOffset + uint64_t{8} * index);
}

uint64_t sizeIn(const Frame &frame, llvm::Type *type) {
  return frame.function.getDataLayout().getTypeAllocSize(type);
}

bool fitsResultSlot(const Frame &frame, llvm::Type *type) {
  return holdsNumbers(type) && sizeIn(frame, type) <= TenonResultBytes;
}

Shadow takeShadow(Frame &frame, llvm::Value *value, uint64_t offset) {
  llvm::Value *place = frame.transferShadow(offset);
  const Shadow shadow = frame.memory.load(frame.builder, place, value);
  frame.memory.erase(frame.builder, place, {value, shadow});
  return shadow;
}

/// The address that an integer was loaded from, if it may be a struct that holds numbers.
llvm::Value *loadedStruct(llvm::Value *integer) {
  auto *load = llvm::dyn_cast<llvm::LoadInst>(integer);
  return load && isWordSized(load) && load->getPointerAddressSpace() == 0
             ? load->getPointerOperand()
             : nullptr;
}

/// The same for a result, which may be a pair of words.
llvm::Value *returnedStruct(llvm::Value *result) {
  if (!llvm::isa<llvm::InsertValueInst>(result))
    return loadedStruct(result);
  auto *first = llvm::dyn_cast_or_null<llvm::LoadInst>(llvm::FindInsertedValue(result, 0));
  return first && isWordOfPair(*first) ? first->getPointerOperand() : nullptr;
}

/// A function that reads no number from its argument list only hands the list on, as to vprintf.
/// It leaves the shadows where they are, for its caller to check.
void receiveVariadic(Frame &frame) {
  llvm::IRBuilder<> &builder = frame.builder;
  const auto readsNumber = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::LoadInst, llvm::VAArgInst>(instruction) &&
           isNumber(instruction.getType());
  };
  const auto startsList = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::VAStartInst>(instruction);
  };
  if (frame.function.getCallingConv() != llvm::CallingConv::C ||
      llvm::none_of(llvm::instructions(frame.function), startsList))
    return;
  const bool takesShadows = llvm::any_of(llvm::instructions(frame.function), readsNumber);
  constexpr unsigned mostListWords = 4; // AArch64's
  llvm::Value *list =
      builder.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), mostListWords));
  builder.CreateIntrinsic(llvm::Intrinsic::vastart, {list->getType()}, {list});
  frame.callRuntime("receive_variadic",
                    {list, frame.transferArea(), builder.getInt32(takesShadows)});
  builder.CreateIntrinsic(llvm::Intrinsic::vaend, {list->getType()}, {list});
}

struct PassedArgument {
  llvm::Value *value;
  uint64_t offset;
};

/// Variadic doubles are written out as well, after a word with their count and that of all the
/// arguments, so that the runtime can recognise them in the callee's list.
llvm::SmallVector<PassedArgument, 4> passArguments(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::SmallVector<PassedArgument, 4> passed;
  ArgumentSlots slots(call.getDataLayout());
  uint64_t variadicCount = 0;
  for (const auto [index, argument] : llvm::enumerate(call.args())) {
    llvm::Value *source = call.isByValArgument(index) ? argument.get() : loadedStruct(argument);
    if (source && index < TenonMostSources && source->getType() == builder.getPtrTy())
      builder.CreateStore(source, sourceSlot(frame, index));

    std::optional<uint64_t> offset;
    if (index >= call.getFunctionType()->getNumParams() && argument->getType()->isDoubleTy() &&
        variadicCount < TenonMostVariadic) {
      offset = TenonVariadicOffset + 8 * ++variadicCount;
      builder.CreateStore(argument, frame.transferSlot(*offset));
    } else {
      offset = slots.next(argument->getType());
    }
    if (!offset)
      continue;
    frame.memory.store(builder, frame.transferShadow(*offset), frame.termOf(argument));
    passed.push_back({argument, *offset});
  }
  if (call.getFunctionType()->isVarArg())
    builder.CreateStore(builder.getInt64(variadicCount | uint64_t{call.arg_size()} << 32),
                        frame.transferSlot(TenonVariadicOffset));
  return passed;
}

bool callsExempt(const llvm::CallBase &call) {
  const llvm::Function *callee = call.getCalledFunction();
  return callee && callee->hasFnAttribute(llvm::Attribute::DisableSanitizerInstrumentation);
}

/// An instrumented callee clears the address of each struct whose shadow it took.
void checkStructsLeftBehind(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  const unsigned count = std::min<unsigned>(call.getFunctionType()->getNumParams(), resultSource);
  for (unsigned index = 0; index < count && !callsExempt(call); ++index) {
    if (!call.isByValArgument(index) || !holdsNumbers(call.getParamByValType(index)))
      continue;
    llvm::Value *address = call.getArgOperand(index);
    llvm::Value *left = builder.CreateLoad(address->getType(), sourceSlot(frame, index));
    llvm::Value *size = builder.getInt64(sizeIn(frame, call.getParamByValType(index)));
    frame.callRuntime("check_memory", {frame.site(call, "call"), address,
                                       builder.CreateSelect(builder.CreateICmpEQ(left, address),
                                                            size, builder.getInt64(0))});
  }
}

void checkLeftBehind(Frame &frame, llvm::CallBase &call, const PassedArgument &argument) {
  llvm::IRBuilder<> &builder = frame.builder;
  const Term left{argument.value, takeShadow(frame, argument.value, argument.offset)};
  if (callsExempt(call))
    return;
  llvm::SmallVector<Term, 4> scalars;
  appendScalars(builder, left, scalars);
  for (const Term &scalar : scalars) {
    llvm::Value *zero = llvm::Constant::getNullValue(scalar.value->getType());
    frame.check(builder.CreateFCmpUNE(scalar.shadow.error, zero), TenonLeaves,
                frame.site(call, "call"), scalar);
  }
}

} // namespace

void receiveParameters(Frame &frame) {
  llvm::IRBuilder<> &builder = frame.builder;
  if (frame.function.isVarArg())
    receiveVariadic(frame);
  ArgumentSlots slots(frame.function.getDataLayout());
  for (llvm::Argument &parameter : frame.function.args()) {
    if (const std::optional<uint64_t> offset = slots.next(parameter.getType())) {
      frame.setShadow(&parameter, takeShadow(frame, &parameter, *offset));
    } else if (parameter.hasByValAttr() && parameter.getArgNo() < TenonMostSources) {
      llvm::Value *slot = sourceSlot(frame, parameter.getArgNo());
      frame.callRuntime("copy", {&parameter, builder.CreateLoad(builder.getPtrTy(), slot),
                                 builder.getInt64(sizeIn(frame, parameter.getParamByValType()))});
      builder.CreateStore(llvm::Constant::getNullValue(builder.getPtrTy()), slot);
    }
  }
}

llvm::Value *placeAcrossCall(Frame &frame, llvm::Value *integer) {
  llvm::IRBuilder<> &builder = frame.builder;
  if (auto *word = llvm::dyn_cast<llvm::ExtractValueInst>(integer)) {
    auto *call = llvm::dyn_cast<llvm::CallBase>(word->getAggregateOperand());
    if (!call || llvm::isa<llvm::IntrinsicInst>(call) || !word->getType()->isIntegerTy(64))
      return nullptr;
    return builder.CreateConstInBoundsGEP1_64(builder.getInt64Ty(), placeAcrossCall(frame, call),
                                              word->getIndices()[0]);
  }
  std::optional<unsigned> slot;
  if (const auto *parameter = llvm::dyn_cast<llvm::Argument>(integer))
    slot = parameter->getArgNo() < TenonMostSources ? std::optional(parameter->getArgNo()) : slot;
  else if (llvm::isa<llvm::CallBase>(integer))
    slot = resultSource;
  if (!slot)
    return nullptr;
  return mapAddress(builder, builder.CreateLoad(builder.getPtrTy(), sourceSlot(frame, *slot)));
}

/// After a guaranteed tail call, the callee's shadow is already in the slot.
void passResult(Frame &frame, llvm::ReturnInst &exit) {
  llvm::Value *result = exit.getReturnValue();
  if (!result || exit.getParent()->getTerminatingMustTailCall())
    return;
  frame.moveBefore(exit);
  if (fitsResultSlot(frame, result->getType()))
    frame.memory.store(frame.builder, frame.transferShadow(TenonResultOffset),
                       frame.termOf(result));
  if (llvm::Value *source = returnedStruct(result))
    frame.builder.CreateStore(source, sourceSlot(frame, resultSource));
}

void instrumentCall(Frame &frame, llvm::CallBase &call) {
  frame.moveBefore(call);
  const auto passed = passArguments(frame, call);
  // Even a `const` function now reads and writes shadows, if it is instrumented.
  if (!passed.empty() || holdsNumbers(call.getType())) {
    call.removeFnAttr(llvm::Attribute::Memory);
    if (llvm::Function *callee = call.getCalledFunction())
      callee->removeFnAttr(llvm::Attribute::Memory);
  }
  if (call.isMustTailCall())
    return;
  frame.moveAfter(call);
  if (fitsResultSlot(frame, call.getType()))
    frame.setShadow(&call, takeShadow(frame, &call, TenonResultOffset));
  const llvm::Function *callee = call.getCalledFunction();
  if (callee && shouldInstrument(*callee) && !callee->isVarArg() && !callee->isInterposable())
    return;
  for (const PassedArgument &argument : passed)
    checkLeftBehind(frame, call, argument);
  checkStructsLeftBehind(frame, call);
}

} // namespace tenon::numeric

// The caller's side of a call.
#include "emit/core/call/call_builder.h"

#include "abi/model/model.h"
#include "base/check.h"
#include "emit/core/call/callee.h"
#include "emit/core/call/coercion.h"
#include "emit/core/function/scopes.h"

namespace tenon::emit {

/// Keeps what the scope stack and the builder put on the call, such as `strictfp`.
static void setCallAttributes(llvm::CallBase &call, llvm::AttributeList attributes) {
  const llvm::AttributeSet own = call.getAttributes().getFnAttrs();
  if (own.hasAttributes() && own != attributes.getFnAttrs())
    attributes =
        attributes.addFnAttributes(call.getContext(), llvm::AttrBuilder(call.getContext(), own));
  call.setAttributes(attributes);
}

static void returnTailCall(FunctionBuilder &function, llvm::CallInst *call) {
  call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  if (call->getType()->isVoidTy())
    function.builder.CreateRetVoid();
  else
    function.builder.CreateRet(call);
  function.endBlock();
}

CallBuilder::CallBuilder(FunctionBuilder &function, const CallLayout &layout)
    : function_(function), layout_(layout), arguments_(layout.ranges.size()) {}

bool CallBuilder::mustBuildInPlace(unsigned index) const {
  const abi::Passing &passing = layout_.plan.parameters[index];
  return layout_.isInArea(passing) && passing.is<abi::Passing::OnStack>() &&
         !isCopyable(*layout_.signature.parameters[index]);
}

Address CallBuilder::placeInOwnArea(const abi::Passing &passing) {
  if (!area_)
    area_.emplace(function_, layout_.plan.stackSize);
  return area_->placeOf(passing);
}

Address CallBuilder::argumentSlot(unsigned index) {
  const abi::Passing &passing = layout_.plan.parameters[index];
  const Address slot = mustBuildInPlace(index)
                           ? placeInOwnArea(passing)
                           : allocateFor(function_, *layout_.signature.parameters[index],
                                         llvm::MaybeAlign(passing.alignment).valueOrOne(), "arg");
  giveArgument(index, slot);
  return slot;
}

CallBuilder::Argument &CallBuilder::argumentAt(unsigned index) {
  check(index < arguments_.size(), "an argument is one of its call's signature");
  check(!instruction_, "an argument is supplied before its call is finished");
  return arguments_[index];
}

void CallBuilder::setArgument(unsigned index, Operand value) {
  argumentAt(index) = {.value = value};
}

void CallBuilder::giveArgument(unsigned index, Address object) {
  argumentAt(index) = {.value = object, .isGiven = true};
}

void CallBuilder::passInArea(unsigned index, const Options &options) {
  const abi::Passing &passing = layout_.plan.parameters[index];
  const abi::Type &type = *layout_.signature.parameters[index];
  const Operand value = arguments_[index].value;
  llvm::IRBuilder<> &builder = function_.builder;
  const Address place = placeInOwnArea(passing);
  if (passing.is<abi::Passing::ByReference>())
    place.store(builder, addressOfCopy(index, options));
  else if (passing.extension() != abi::Extension::None)
    place.store(builder, builder.CreateIntCast(value.scalar, builder.getInt32Ty(), type.isSigned));
  else
    storeOperand(function_, value, type, place);
}

void CallBuilder::pass(unsigned index, llvm::MutableArrayRef<llvm::Value *> values,
                       const Options &options) {
  using abi::Passing;
  const Passing &passing = layout_.plan.parameters[index];
  const abi::Type &type = *layout_.signature.parameters[index];
  const Operand value = arguments_[index].value;
  check(value.scalar || value.memory || passing.is<Passing::Ignored>(),
        "every argument is supplied before its call is finished");
  if (mustBuildInPlace(index))
    return;
  if (layout_.isInArea(passing))
    return passInArea(index, options);
  llvm::IRBuilder<> &builder = function_.builder;
  const auto split = [&] { return splitIntoPieces(function_, value, type, passing); };
  passing.match([](Passing::Ignored) {},
                [&](Passing::Direct) {
                  values[0] =
                      value.scalar ? value.scalar : operandAt(function_, value.memory, type).scalar;
                },
                [&](Passing::Coerced) { llvm::copy(split(), values.begin()); },
                [&](Passing::Block) { values[0] = packBlock(builder, split(), passing); },
                [&](Passing::VectorAggregate) { values[0] = packMembers(builder, split()); },
                [&](Passing::OnStack) { values[0] = addressOfCopy(index, options); },
                [&](Passing::ByReference) { values[0] = addressOfCopy(index, options); });
}

llvm::Value *CallBuilder::addressOfCopy(unsigned index, const Options &options) {
  const abi::Passing &passing = layout_.plan.parameters[index];
  const abi::Type &type = *layout_.signature.parameters[index];
  const auto [value, isGiven] = arguments_[index];
  // LLVM copies a stack argument itself, but only from a source that is aligned like the copy.
  const bool isUsable =
      passing.is<abi::Passing::OnStack>()
          ? value.memory && value.memory.alignment >= passing.alignment && !options.isTail
          : isGiven;
  Address copy = value.memory;
  if (!isUsable) {
    copy = allocateFor(function_, type, llvm::Align(passing.alignment), "arg");
    storeOperand(function_, value, type, copy);
  }
  return copy.pointer;
}

Operand CallBuilder::collectResult(Address memory) {
  const abi::Passing &passing = layout_.plan.result;
  const abi::Type &type = *layout_.signature.result;
  if (passing.is<abi::Passing::Direct>())
    return instruction_;
  if (passing.is<abi::Passing::Coerced>())
    return joinPieces(function_, unbundle(function_.builder, instruction_), type, passing, memory);
  return memory ? operandAt(function_, memory, type) : Operand();
}

/// The frame is gone during a tail call, so copies move to where the function's own were.
static void reuseIncomingCopies(FunctionBuilder &function, const CallLayout &layout,
                                llvm::MutableArrayRef<llvm::Value *> values) {
  for (auto [passing, type, range] :
       llvm::zip(layout.plan.parameters, layout.signature.parameters, layout.ranges)) {
    if (!passing.is<abi::Passing::ByReference>())
      continue;
    const llvm::Align alignment(passing.alignment);
    const Address incoming{function.ir.getArg(range.first), alignment};
    storeOperand(function, Address{values[range.first], alignment}, *type, incoming);
    values[range.first] = incoming.pointer;
  }
}

/// Adds a `nest` parameter after the fixed ones.
static void addStaticChain(llvm::Value *chain, llvm::FunctionType *&type,
                           llvm::SmallVectorImpl<llvm::Value *> &values,
                           llvm::AttributeList &attributes) {
  llvm::LLVMContext &context = chain->getContext();
  const unsigned position = type->getNumParams();
  llvm::SmallVector<llvm::AttributeSet> arguments;
  for (unsigned index = 0; index < values.size(); ++index)
    arguments.push_back(attributes.getParamAttrs(index));
  arguments.insert(arguments.begin() + position,
                   llvm::AttributeSet().addAttribute(context, llvm::Attribute::Nest));
  attributes = llvm::AttributeList::get(context, attributes.getFnAttrs(), attributes.getRetAttrs(),
                                        arguments);
  values.insert(values.begin() + position, chain);
  llvm::SmallVector<llvm::Type *> parameters(type->params());
  parameters.push_back(chain->getType());
  type = llvm::FunctionType::get(type->getReturnType(), parameters, type->isVarArg());
}

static llvm::Value *copyToErrorRegister(FunctionBuilder &function, Address error) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::AllocaInst *slot =
      llvm::IRBuilder<>(function.entryPoint()).CreateAlloca(builder.getPtrTy());
  slot->setSwiftError(true);
  builder.CreateStore(error.load(builder, builder.getPtrTy()), slot);
  return slot;
}

Operand CallBuilder::finish(llvm::Value *callee, const Options &options) {
  check(!instruction_, "a call is finished once");
  check(!options.isTail || !layout_.errorArgument, "a tail call has no error to copy back");
  llvm::SmallVector<llvm::Value *, 8> values(layout_.argumentCount);
  for (unsigned index = 0; index < arguments_.size(); ++index) {
    const auto [first, count] = layout_.ranges[index];
    pass(index, llvm::MutableArrayRef(values).slice(first, count), options);
    for (unsigned idle = 1; idle <= layout_.plan.parameters[index].idleWords; ++idle)
      values[first - idle] = llvm::PoisonValue::get(function_.builder.getInt32Ty());
  }
  const abi::Type &resultType = *layout_.signature.result;
  Address result = options.isTail ? receiveResultAddress(function_, layout_) : options.result;
  if (!result && (layout_.hasResultAddress() || livesInMemory(resultType)))
    result = allocateFor(function_, resultType, {}, "result");
  // The callee relies on the type's alignment, which a member of a packed record lacks.
  Address received = result;
  if (layout_.hasResultAddress()) {
    if (result.alignment < resultType.alignment && isCopyable(resultType))
      received = allocateFor(function_, resultType, {}, "result");
    if (layout_.resultArgument)
      values[*layout_.resultArgument] = received.pointer;
    else
      placeInOwnArea(layout_.plan.result).store(function_.builder, received.pointer);
  }
  if (area_)
    values[*layout_.areaArgument] = area_->pointer();

  // LLVM takes a register for preserved if only its low part holds an argument, and that is
  // undefined.
  if (layout_.plan.convention == abi::Convention::RegCall)
    for (llvm::Value *&value : values)
      if (value->getType()->isIntegerTy())
        value = function_.builder.CreateFreeze(value);
  const Address error{layout_.errorArgument ? values[*layout_.errorArgument] : nullptr,
                      llvm::Align(function_.module.model.target().pointerSize)};
  if (error)
    values[*layout_.errorArgument] = copyToErrorRegister(function_, error);

  llvm::FunctionType *type = layout_.type;
  llvm::AttributeList attributes =
      options.attributes.isEmpty() ? layout_.attributes : options.attributes;
  if (options.staticChain)
    addStaticChain(options.staticChain, type, values, attributes);
  const llvm::FunctionCallee target(type, callee);
  if (options.isTail)
    reuseIncomingCopies(function_, layout_, values);
  instruction_ = options.isTail ? function_.builder.CreateCall(target, values)
                                : function_.scopes().call(target, values, options.mayThrow);
  instruction_->setCallingConv(layout_.convention);
  setCallAttributes(*instruction_, attributes);
  if (options.isTail) {
    returnTailCall(function_, llvm::cast<llvm::CallInst>(instruction_));
    return {};
  }
  if (error)
    error.store(function_.builder, function_.builder.CreateLoad(function_.builder.getPtrTy(),
                                                                values[*layout_.errorArgument]));
  if (area_)
    area_->release();
  if (received.pointer != result.pointer)
    storeOperand(function_, received, resultType, result);
  return collectResult(result);
}

static llvm::SmallVector<llvm::Value *, 8>
receivedArguments(FunctionBuilder &function, const CallLayout &layout, llvm::Value *thisPointer) {
  check(!thisPointer || !layout.ranges.empty(), "a call that is given a new 'this' has one");
  llvm::SmallVector<llvm::Value *, 8> values(llvm::make_pointer_range(function.ir.args()));
  if (thisPointer && layout.isInArea(layout.plan.parameters.front()))
    receivedPlace(function.builder, function.ir, layout, layout.plan.parameters.front())
        .store(function.builder, thisPointer);
  else if (thisPointer)
    values[layout.ranges.front().first] = thisPointer;
  return values;
}

llvm::CallBase *forwardCall(FunctionBuilder &function, const CallLayout &layout,
                            llvm::Value *callee, llvm::Value *thisPointer) {
  llvm::CallBase *call = function.scopes().call({layout.type, callee},
                                                receivedArguments(function, layout, thisPointer));
  call->setCallingConv(layout.convention);
  setCallAttributes(*call, layout.attributes);
  return call;
}

void forwardTailCall(FunctionBuilder &function, const CallLayout &layout, llvm::Value *callee,
                     llvm::Value *thisPointer) {
  llvm::CallInst *call = function.builder.CreateCall(
      layout.type, callee, receivedArguments(function, layout, thisPointer));
  call->setCallingConv(layout.convention);
  setCallAttributes(*call, layout.attributes);
  returnTailCall(function, call);
}

} // namespace tenon::emit

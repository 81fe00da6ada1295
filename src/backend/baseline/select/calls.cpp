// Calls: those of the program, and those that stand for an instruction.
#include "backend/baseline/select/calls.h"

#include "backend/baseline/select/convention.h"
#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/stack.h"

namespace tenon::backend::baseline {
namespace {

/// It carries no argument, and moving the arguments leaves it alone.
constexpr Reg calleeRegister = Reg::R10;

void copyToStack(Body &body, const CallArgument &argument, const Operand &place) {
  const uint64_t size = body.unit.layout.getTypeAllocSize(argument.copiedType);
  if (size <= largestUnrolled)
    return copyBytes(body, place, body.values.pointee(*argument.value), size);
  body.values.claim({Reg::Rdi, Reg::Rsi, Reg::Rcx});
  body.values.loadInto(Reg::Rsi, *argument.value);
  body.code.loadAddress(Reg::Rdi, place);
  body.code.loadImmediate(Reg::Rcx, size);
  body.code.emit(op::Plain::RepMovsb);
}

void storeOnStack(Body &body, const CallArgument &argument, const Piece &piece) {
  const Operand place = Operand::at(Reg::Rsp, piece.stackOffset);
  const Shape shape = piece.leaf.shape;
  const llvm::Value &value = *argument.value;
  if (Body::shape(value).kind == Shape::Sse)
    return storeValue(body, place, value);
  if (Body::shape(value).kind == Shape::Word)
    return body.code.store(place, body.values.takeExtended(value, argument.extension), 8);
  const Operand source = body.values.memoryOf(value).plus(piece.leaf.offset);
  if (shape.kind != Shape::Word)
    return copyBytes(body, place, source, shape.size());
  body.code.extend(scratchRegister, source, shape.bits, argument.extension);
  body.code.store(place, scratchRegister, 8);
}

/// `pointer`, if there is one, ends up in `calleeRegister`.
ArgumentPlanner passArguments(Body &body, const llvm::Instruction &instruction,
                              llvm::ArrayRef<CallArgument> arguments,
                              const llvm::Value *pointer = nullptr) {
  ArgumentPlanner planner(body.unit);
  llvm::SmallVector<Values::Transfer, 8> transfers;
  llvm::SmallVector<std::tuple<Reg, unsigned, Extension>, 4> narrow;
  for (const CallArgument &argument : arguments) {
    body.values.unpin();
    if (argument.copiedType) {
      const int32_t offset = planner.placeCopy(*argument.copiedType, argument.copyAlignment);
      copyToStack(body, argument, Operand::at(Reg::Rsp, offset));
      continue;
    }
    for (const Piece &piece : planner.place(*argument.value->getType())) {
      if (piece.reg == Reg::None) {
        storeOnStack(body, argument, piece);
        continue;
      }
      transfers.push_back({piece.reg, argument.value, piece.leaf});
      if (argument.extension != Extension::Any)
        narrow.emplace_back(piece.reg, piece.leaf.shape.bits, argument.extension);
    }
  }
  if (pointer)
    transfers.push_back({calleeRegister, pointer, {{Shape::Word, 64}, 0}});
  body.frame.reserveArguments(planner.stackSize, planner.alignment);
  body.values.enterCall(instruction, transfers);
  for (const auto &[reg, bits, extension] : narrow)
    body.code.extend(reg, reg, bits, extension);
  return planner;
}

/// The callee's own attributes count too, if it is called as what it is.
llvm::SmallVector<CallArgument, 8> argumentsOf(const llvm::CallBase &call) {
  llvm::SmallVector<CallArgument, 8> arguments;
  const llvm::Function *callee = call.getCalledFunction();
  for (const auto [number, use] : llvm::enumerate(call.args())) {
    CallArgument &argument = arguments.emplace_back(CallArgument{use.get()});
    if (use->getType()->isIntegerTy()) {
      argument.extension = extensionIn(call.getParamAttributes(number));
      if (argument.extension == Extension::Any && callee)
        argument.extension = extensionIn(callee->getAttributes().getParamAttrs(number));
    } else if (llvm::Type *copied = call.getParamByValType(number)) {
      argument.copiedType = copied;
      argument.copyAlignment = call.getParamAlign(number);
    }
  }
  return arguments;
}

/// The callee has this function's prototype, so its arguments take the places of this one's. The
/// variadic ones are passed on as they came.
void prepareTailCall(Body &body, const ArgumentPlanner &planner) {
  constexpr uint64_t largestCopy = 4096;
  if (planner.stackSize > largestCopy)
    return body.unit.refuse("a tail call with so much on the stack");
  copyBytes(body, Operand::inFrame(firstStackArgument), Operand::at(Reg::Rsp), planner.stackSize);
  if (body.variadic) {
    for (const Bank bank : {Bank::General, Bank::Sse})
      for (const auto &[reg, offset] : planner.unnamedRegisters(bank))
        body.code.load(reg, Operand::inFrame(body.variadic->savedRegisters + offset),
                       bank == Bank::General ? 8 : 16);
    body.code.load(Reg::Rax, Operand::inFrame(body.variadic->savedCount), 1);
  }
  leaveFrame(body);
}

enum class Transfer : uint8_t { Call, Jump };

void transferThrough(Body &body, Transfer transfer, const Operand &pointer) {
  body.code.emit(transfer == Transfer::Call ? op::callIndirect : op::jumpIndirect, pointer);
}

void transferTo(Body &body, Transfer transfer, const llvm::GlobalValue &callee) {
  Symbol *direct = body.unit.directSymbolOf(callee);
  Symbol &symbol = direct ? *direct : body.unit.symbolOf(callee);
  const auto *function = llvm::dyn_cast<llvm::Function>(&callee);
  if (!direct && function && function->hasFnAttribute(llvm::Attribute::NonLazyBind))
    transferThrough(body, transfer, gotEntryToCall(body.unit, symbol));
  else if (transfer == Transfer::Call)
    body.code.call(symbol);
  else
    body.code.jump(symbol);
}

/// Whether a result of two registers is only taken apart, in its own block.
bool isTakenApart(const llvm::Value &result) {
  const auto *record = llvm::dyn_cast<llvm::StructType>(result.getType());
  const auto isInRegister = [](const llvm::Type *field) { return shapeOf(*field).isInRegister(); };
  if (!record || record->getNumElements() != 2 || !llvm::all_of(record->elements(), isInRegister) ||
      !(llvm::isa<llvm::LandingPadInst>(result) ||
        (llvm::isa<llvm::CallInst>(result) && !llvm::isa<llvm::IntrinsicInst>(result))))
    return false;
  std::array<bool, 2> isTaken = {};
  return llvm::all_of(result.users(), [&](const llvm::User *user) {
    const auto *part = llvm::dyn_cast<llvm::ExtractValueInst>(user);
    return part && part->getParent() == llvm::cast<llvm::Instruction>(result).getParent() &&
           !std::exchange(isTaken[part->getIndices().front()], true);
  });
}

} // namespace

bool isReceivedApart(const llvm::ExtractValueInst &part) {
  return isTakenApart(*part.getAggregateOperand());
}

std::pair<uint32_t, uint32_t> selectCall(Body &body, const llvm::CallBase &call) {
  vetConvention(body.unit, call.getCallingConv());
  const auto *named = llvm::dyn_cast<llvm::GlobalValue>(call.getCalledOperand());
  if (named && named->isThreadLocal())
    named = nullptr;
  body.vetter.vet(call.getAttributes());
  if (const auto *callee = llvm::dyn_cast_or_null<llvm::Function>(named))
    body.vetter.vet(callee->getAttributes());

  const bool returnsTwice = call.hasFnAttr(llvm::Attribute::ReturnsTwice);
  if (returnsTwice)
    body.frame.require(FrameKind::WithoutSharedSlots);
  const Transfer transfer = call.isMustTailCall() ? Transfer::Jump : Transfer::Call;
  // An exception leaves the function too.
  if (body.guardSlot &&
      (transfer == Transfer::Jump || (call.doesNotReturn() && !call.doesNotThrow())))
    checkStackGuard(body);
  const ArgumentPlanner planner =
      passArguments(body, call, argumentsOf(call), named ? nullptr : call.getCalledOperand());
  if (transfer == Transfer::Jump)
    prepareTailCall(body, planner);
  else if (call.getFunctionType()->isVarArg())
    body.code.loadImmediate(Reg::Rax, planner.sseCount);

  const uint32_t begin = body.code.position();
  if (named) {
    transferTo(body, transfer, *named);
  } else {
    if (body.unit.marksBranchTargets && call.doesNoCfCheck())
      body.code.emit(op::Plain::NoTrack);
    transferThrough(body, transfer, calleeRegister);
  }
  const uint32_t end = body.code.position();
  if (transfer == Transfer::Jump) {
    body.compiled.exits.emplace_back(begin, end);
    return {begin, end};
  }
  if (returnsTwice)
    body.markBranchTarget();
  receiveResult(body, call);
  return {begin, end};
}

void callRuntime(Body &body, llvm::StringRef name) {
  body.frame.require(FrameKind::Usual);
  Symbol &symbol = body.unit.runtimeSymbol(name);
  if (body.unit.avoidsPlt)
    transferThrough(body, Transfer::Call, gotEntryToCall(body.unit, symbol));
  else
    body.code.call(symbol);
}

void callRuntime(Body &body, const llvm::Instruction &instruction, llvm::StringRef name,
                 llvm::ArrayRef<CallArgument> arguments) {
  passArguments(body, instruction, arguments);
  callRuntime(body, name);
}

void receiveResult(Body &body, const llvm::Instruction &result) {
  const Shape shape = Body::shape(result);
  if (shape.kind == Shape::Empty)
    return;
  if (shape.isInRegister())
    return body.values.define(result, shape.kind == Shape::Word ? Reg::Rax : Reg::Xmm0);
  const Pieces pieces = placeResult(body.unit, *result.getType());
  if (isTakenApart(result)) {
    for (const llvm::User *part : result.users())
      body.values.define(
          *part, pieces[llvm::cast<llvm::ExtractValueInst>(part)->getIndices().front()].reg);
    return;
  }
  const Operand place = body.values.defineInMemory(result);
  for (const auto &[leaf, reg, unused] : pieces) {
    if (reg == Reg::None)
      body.code.emit(op::fstp80, place.plus(leaf.offset));
    else
      storeLeaf(body, place.plus(leaf.offset), reg, leaf.shape);
  }
}

} // namespace tenon::backend::baseline

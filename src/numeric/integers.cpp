// Numbers that travel as integers, as they do in atomic operations and small structs.
#include "numeric/integers.h"

#include "numeric/calls.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"

namespace tenon::numeric {
namespace {

void collectMaskedNumbers(llvm::Value *bits, const llvm::Type *type, unsigned depth,
                          llvm::SmallVectorImpl<llvm::Value *> &numbers) {
  constexpr unsigned deepestMasking = 5;
  auto *step = llvm::dyn_cast<llvm::Instruction>(bits);
  if (bits->getType() == type)
    numbers.push_back(bits);
  else if (step && depth < deepestMasking &&
           (step->isBitwiseLogicOp() || llvm::isa<llvm::BitCastInst>(step)))
    for (llvm::Value *operand : step->operands())
      collectMaskedNumbers(operand, type, depth + 1, numbers);
}

/// A result with the magnitude of a number that went into it is that number, or its negation. A
/// zero is more likely the mask's doing.
Shadow shadowThroughMasks(Frame &frame, llvm::CastInst &number) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::SmallVector<llvm::Value *, 4> sources;
  collectMaskedNumbers(number.getOperand(0), number.getType(), 0, sources);
  Shadow shadow = exactShadow(builder, &number);
  llvm::Value *isNonzero =
      builder.CreateFCmpUNE(&number, llvm::Constant::getNullValue(number.getType()));
  for (llvm::Value *source : llvm::make_filter_range(
           sources, [&](llvm::Value *candidate) { return frame.hasShadow(candidate); })) {
    const Shadow kept = frame.termOf(source).shadow;
    const auto takeIfEqual = [&](llvm::Value *value, llvm::Value *error) {
      shadow =
          selectShadow(builder, builder.CreateAnd(isNonzero, builder.CreateFCmpOEQ(&number, value)),
                       {error, kept.origin}, shadow);
    };
    takeIfEqual(source, kept.error);
    takeIfEqual(builder.CreateFNeg(source), builder.CreateFNeg(kept.error));
  }
  return shadow;
}

/// The address that an integer was read from, or null.
llvm::Value *addressRead(llvm::Value *integer) {
  if (auto *part = llvm::dyn_cast<llvm::ExtractValueInst>(integer))
    integer = part->getAggregateOperand();
  if (auto *exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(integer))
    return exchange->getPointerOperand();
  return integer->getType()->isIntegerTy() ? llvm::getLoadStorePointerOperand(integer) : nullptr;
}

/// A loop around an exchange, or a switch on the memory order, merges readings of one address.
llvm::Value *homeOf(llvm::Value *integer) {
  auto *merge = llvm::dyn_cast<llvm::PHINode>(integer);
  const auto addresses = merge ? llvm::map_to_vector<2>(merge->incoming_values(), addressRead)
                               : llvm::SmallVector<llvm::Value *, 2>{addressRead(integer)};
  llvm::Value *home = llvm::all_equal(addresses) ? addresses.front() : nullptr;
  return home && home->getType()->getPointerAddressSpace() == 0 ? home : nullptr;
}

bool isReadAtomically(const llvm::Value *integer) {
  if (const auto *merge = llvm::dyn_cast<llvm::PHINode>(integer))
    integer = merge->getIncomingValue(0);
  if (const auto *part = llvm::dyn_cast<llvm::ExtractValueInst>(integer))
    return part->getIndices()[0] == 0 && llvm::isa<llvm::AtomicCmpXchgInst>(part->getOperand(0));
  const auto *load = llvm::dyn_cast<llvm::LoadInst>(integer);
  return load && load->isAtomic();
}

llvm::Value *numberIn(llvm::Value *integer) {
  auto *cast = llvm::dyn_cast<llvm::BitCastInst>(integer);
  return cast && isNumber(cast->getSrcTy()) ? cast->getOperand(0) : nullptr;
}

/// With no source the integer is new, even if it has the bits of the number that it replaces.
void carryWithInteger(Frame &frame, llvm::Value *place, llvm::Value *integer) {
  const uint64_t size = frame.function.getDataLayout().getTypeStoreSize(integer->getType());
  if (llvm::Value *number = numberIn(integer))
    frame.memory.store(frame.builder, place, frame.termOf(number));
  else if (llvm::Value *home = homeOf(integer))
    frame.memory.copy(frame.builder, place, frame.memory.locate(frame.builder, home), size);
  else if (llvm::Value *source = placeAcrossCall(frame, integer))
    frame.memory.copy(frame.builder, place, source, size);
  else
    frame.memory.clear(frame.builder, place, size);
}

bool mayHoldNumber(llvm::Value *integer) {
  return numberIn(integer) || (llvm::isa<llvm::LoadInst>(integer) && isWordSized(integer));
}

} // namespace

Shadow shadowFromBits(Frame &frame, llvm::CastInst &number) {
  llvm::Value *home = homeOf(number.getOperand(0));
  if (!home)
    return shadowThroughMasks(frame, number);
  return frame.memory.load(frame.builder, frame.memory.locate(frame.builder, home), &number);
}

void instrumentIntegerStore(Frame &frame, llvm::StoreInst &store) {
  llvm::Value *integer = store.getValueOperand();
  llvm::Value *pointer = store.getPointerOperand();
  const auto *local = llvm::dyn_cast<llvm::AllocaInst>(llvm::getUnderlyingObject(pointer));
  if ((local && holdsNumbers(local->getAllocatedType())) || numberIn(integer) ||
      (isWordSized(integer) && isReadAtomically(integer)) ||
      (store.isAtomic() && mayHoldNumber(integer)))
    carryWithInteger(frame, frame.memory.locate(frame.builder, pointer), integer);
}

void instrumentExchange(Frame &frame, llvm::AtomicCmpXchgInst &exchange) {
  llvm::IRBuilder<> &builder = frame.builder;
  if (exchange.getPointerAddressSpace() != 0 || !mayHoldNumber(exchange.getNewValOperand()))
    return;
  frame.moveAfter(exchange);
  llvm::Value *target = mapAddress(builder, exchange.getPointerOperand());
  llvm::Value *unused = frame.transferShadow(TenonSourceOffset);
  llvm::Value *hasStored = builder.CreateExtractValue(&exchange, 1);
  carryWithInteger(frame, builder.CreateSelect(hasStored, target, unused),
                   exchange.getNewValOperand());
}

void instrumentUpdate(Frame &frame, llvm::AtomicRMWInst &update) {
  llvm::IRBuilder<> &builder = frame.builder;
  const bool replaces = update.getOperation() == llvm::AtomicRMWInst::Xchg;
  const bool isOfNumber = isNumber(update.getType());
  if (update.getPointerAddressSpace() != 0 ||
      !(isOfNumber || (replaces && mayHoldNumber(update.getValOperand()))))
    return;
  frame.moveAfter(update);
  llvm::Value *place = mapAddress(builder, update.getPointerOperand());
  if (!isOfNumber) {
    carryWithInteger(frame, place, update.getValOperand());
    return;
  }
  const Term old{&update, frame.memory.load(builder, place, &update)};
  frame.setShadow(&update, old.shadow);
  const Term operand = frame.termOf(update.getValOperand());
  if (update.getOperation() == llvm::AtomicRMWInst::FAdd) {
    llvm::Value *sum = builder.CreateFAdd(old.value, operand.value);
    frame.memory.store(builder, place,
                       {sum, frame.arithmetic(update, "addition").sum(old, operand, sum)});
  } else if (update.getOperation() == llvm::AtomicRMWInst::FSub) {
    llvm::Value *rest = builder.CreateFSub(old.value, operand.value);
    frame.memory.store(
        builder, place,
        {rest, frame.arithmetic(update, "subtraction").difference(old, operand, rest)});
  } else if (replaces) {
    frame.memory.store(builder, place, operand);
  }
}

} // namespace tenon::numeric

// Atomic operations on up to eight bytes.
#include "backend/baseline/select/atomics.h"

#include "backend/baseline/select/memory.h"

namespace tenon::backend::baseline {
namespace {

/// Refuses the instruction unless one access of the processor covers `value`.
bool isNative(Body &body, const llvm::Instruction &access, const llvm::Value &value,
              llvm::Align alignment) {
  const Shape shape = Body::shape(value);
  if (shape.isInRegister() && shape.isWhole() && shape.bits <= 64 && alignment >= shape.size())
    return true;
  body.refuse(access, *value.getType());
  return false;
}

Reg takeAsWord(Body &body, const llvm::Value &value) {
  const Reg held = body.values.take(value);
  if (bankOf(held) == Bank::General)
    return held;
  const Reg word = body.values.temporary();
  body.code.move(word, held);
  return word;
}

/// Leaves in `updated` what `update` makes of the old value in `rax`.
void computeUpdate(Body &body, const llvm::AtomicRMWInst &update, Reg updated, Reg operand) {
  using enum llvm::AtomicRMWInst::BinOp;
  Assembler &code = body.code;
  const unsigned size = Body::shape(update).size();
  const auto keepOldIf = [&](Condition condition) {
    code.arithmetic(Arithmetic::Compare, size, Reg::Rax, operand);
    code.moveIf(condition, updated, Reg::Rax);
  };
  code.move(updated, operand);
  switch (update.getOperation()) {
  case And:
    return code.arithmetic(Arithmetic::And, 8, updated, Reg::Rax);
  case Or:
    return code.arithmetic(Arithmetic::Or, 8, updated, Reg::Rax);
  case Xor:
    return code.arithmetic(Arithmetic::Xor, 8, updated, Reg::Rax);
  case Nand:
    code.arithmetic(Arithmetic::And, 8, updated, Reg::Rax);
    return code.unary(Unary::Not, 8, updated);
  case Max:
    return keepOldIf(Condition::Greater);
  case Min:
    return keepOldIf(Condition::Less);
  case UMax:
    return keepOldIf(Condition::Above);
  case UMin:
    return keepOldIf(Condition::Below);
  default:
    body.refuse(update, *update.getType());
  }
}

void updateInLoop(Body &body, const llvm::AtomicRMWInst &update) {
  const unsigned size = Body::shape(update).size();
  body.values.claim({Reg::Rax});
  const Operand place = body.values.pointee(*update.getPointerOperand());
  const Reg operand = body.values.read(*update.getValOperand());
  body.code.load(Reg::Rax, place, size);
  const Label retry = body.code.labelAt(body.code.position());
  computeUpdate(body, update, scratchRegister, operand);
  body.code.emit(op::Plain::Lock);
  body.code.emitSized(op::cmpxchg, size, scratchRegister, place);
  body.code.jumpIf(Condition::NotEqual, retry);
  body.values.define(update, Reg::Rax);
}

} // namespace

void selectAtomicLoad(Body &body, const llvm::LoadInst &load) {
  if (isNative(body, load, load, load.getAlign()))
    selectLoad(body, load);
}

void selectAtomicStore(Body &body, const llvm::StoreInst &store) {
  const llvm::Value &value = *store.getValueOperand();
  if (!isNative(body, store, value, store.getAlign()))
    return;
  if (store.getOrdering() != llvm::AtomicOrdering::SequentiallyConsistent)
    return selectStore(body, store);
  const Operand place = body.values.pointee(*store.getPointerOperand());
  body.code.emitSized(op::xchg, Body::shape(value).size(), takeAsWord(body, value), place);
}

void selectAtomicUpdate(Body &body, const llvm::AtomicRMWInst &update) {
  using enum llvm::AtomicRMWInst::BinOp;
  if (Body::shape(update).kind != Shape::Word)
    return body.refuse(update, *update.getType());
  if (!isNative(body, update, update, update.getAlign()))
    return;
  const llvm::AtomicRMWInst::BinOp operation = update.getOperation();
  if (operation != Xchg && operation != Add && operation != Sub)
    return updateInLoop(body, update);
  const Operand place = body.values.pointee(*update.getPointerOperand());
  const Reg operand = body.values.take(*update.getValOperand());
  if (operation == Sub)
    body.code.unary(Unary::Negate, 8, operand);
  // An exchange is always locked.
  if (operation != Xchg)
    body.code.emit(op::Plain::Lock);
  body.code.emitSized(operation == Xchg ? op::xchg : op::xadd, Body::shape(update).size(), operand,
                      place);
  body.values.define(update, operand);
}

void selectCompareExchange(Body &body, const llvm::AtomicCmpXchgInst &exchange) {
  const llvm::Value &expected = *exchange.getCompareOperand();
  if (!isNative(body, exchange, expected, exchange.getAlign()))
    return;
  const unsigned size = Body::shape(expected).size();
  body.values.claim({Reg::Rax});
  body.values.loadInto(Reg::Rax, expected);
  const Operand place = body.values.pointee(*exchange.getPointerOperand());
  const Reg replacement = body.values.read(*exchange.getNewValOperand());
  body.code.emit(op::Plain::Lock);
  body.code.emitSized(op::cmpxchg, size, replacement, place);
  const Operand result = body.values.defineInMemory(exchange);
  body.code.store(result, Reg::Rax, size);
  body.code.setIf(Condition::Equal, result.plus(size));
}

void selectFence(Body &body, const llvm::FenceInst &fence) {
  if (fence.getOrdering() != llvm::AtomicOrdering::SequentiallyConsistent ||
      fence.getSyncScopeID() == llvm::SyncScope::SingleThread)
    return;
  // Any locked instruction is a full fence, and is quicker than `mfence`.
  body.code.emit(op::Plain::Lock);
  body.code.arithmeticImmediate(Arithmetic::Or, 4, Operand::at(Reg::Rsp), 0);
}

} // namespace tenon::backend::baseline

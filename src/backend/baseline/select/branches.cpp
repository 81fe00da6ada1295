// Conditions, and the ways from one block to another.
#include "backend/baseline/select/branches.h"

#include "backend/baseline/select/floats.h"
#include "backend/baseline/select/integers.h"
#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/pairs.h"
#include "base/check.h"

namespace tenon::backend::baseline {
namespace {

Body::PhiState &stateOf(Body &body, const llvm::PHINode &phi) {
  const auto [state, isNew] = body.phis.try_emplace(&phi);
  if (isNew) {
    const uint64_t size = body.unit.layout.getTypeAllocSize(phi.getType());
    state->second = {body.frame.allocate(size, llvm::Align(size > 4 ? 8 : 4)), 0};
  }
  return state->second;
}

void fillPhi(Body &body, const llvm::BasicBlock &from, const llvm::PHINode &phi) {
  Body::PhiState &state = stateOf(body, phi);
  const unsigned count = phi.getNumIncomingValues();
  for (unsigned tried = 0; phi.getIncomingBlock(state.latest) != &from; ++tried) {
    check(tried < count, "a phi has a value for each predecessor");
    state.latest = (state.latest + 1) % count;
  }
  storeValue(body, Operand::inFrame(state.slot), *phi.getIncomingValue(state.latest));
}

Condition compare(Body &body, const llvm::CmpInst &comparison) {
  if (const auto *floats = llvm::dyn_cast<llvm::FCmpInst>(&comparison))
    return compareFloats(body, *floats);
  const auto &integers = llvm::cast<llvm::ICmpInst>(comparison);
  // A comparison of vectors has a result of an unknown shape, and does not come here.
  return Body::shape(*comparison.getOperand(0)).kind == Shape::Word ? compareWords(body, integers)
                                                                    : comparePairs(body, integers);
}

void fillPhisOfBoth(Body &body, const llvm::BranchInst &branch) {
  fillPhis(body, *branch.getParent(), *branch.getSuccessor(0));
  fillPhis(body, *branch.getParent(), *branch.getSuccessor(1));
}

void branchOn(Body &body, Condition condition, const llvm::BranchInst &branch) {
  const llvm::BasicBlock *taken = branch.getSuccessor(0);
  const llvm::BasicBlock *other = branch.getSuccessor(1);
  if (taken == body.nextBlock) {
    std::swap(taken, other);
    condition = inverse(condition);
  }
  body.code.jumpIf(condition, Body::labelOf(*taken));
  jumpTo(body, *other);
}

} // namespace

const llvm::BasicBlock *onlySuccessorOf(const llvm::Instruction &terminator) {
  if (const auto *branch = llvm::dyn_cast<llvm::BranchInst>(&terminator)) {
    if (branch->isUnconditional())
      return branch->getSuccessor(0);
    const auto *truth = llvm::dyn_cast<llvm::ConstantInt>(branch->getCondition());
    return truth ? branch->getSuccessor(truth->isZero()) : nullptr;
  }
  const auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
  const auto *number = choice ? llvm::dyn_cast<llvm::ConstantInt>(choice->getCondition()) : nullptr;
  return number ? choice->findCaseValue(number)->getCaseSuccessor() : nullptr;
}

void fillPhis(Body &body, const llvm::BasicBlock &from, const llvm::BasicBlock &to) {
  if (!llvm::isa<llvm::PHINode>(to.front()))
    return;
  for (const llvm::PHINode &phi : to.phis()) {
    if (Body::shape(phi).kind >= Shape::Empty)
      return body.refuse(phi, *phi.getType());
    if (!phi.use_empty())
      fillPhi(body, from, phi);
    body.values.unpin();
  }
}

void selectPhi(Body &body, const llvm::PHINode &phi) {
  loadValue(body, phi, Operand::inFrame(stateOf(body, phi).slot));
}

void jumpTo(Body &body, const llvm::BasicBlock &block) {
  if (&block != body.nextBlock)
    body.code.jump(Body::labelOf(block));
}

bool isFusedWithBranch(const llvm::CmpInst &comparison) {
  return comparison.hasOneUse() && comparison.user_back() == comparison.getNextNode() &&
         llvm::isa<llvm::BranchInst>(comparison.user_back());
}

void selectComparison(Body &body, const llvm::CmpInst &comparison) {
  if (isFusedWithBranch(comparison)) {
    const auto &branch = llvm::cast<llvm::BranchInst>(*comparison.user_back());
    fillPhisOfBoth(body, branch);
    const Condition condition = compare(body, comparison);
    body.locate(branch);
    return branchOn(body, condition, branch);
  }
  const Condition condition = compare(body, comparison);
  const Reg result = body.values.temporary();
  body.code.setIf(condition, result);
  body.values.define(comparison, result);
}

void selectBranch(Body &body, const llvm::BranchInst &branch) {
  if (const llvm::BasicBlock *successor = onlySuccessorOf(branch)) {
    fillPhis(body, *branch.getParent(), *successor);
    // A statement such as `break` needs an instruction, for a breakpoint on its line.
    if (successor == body.nextBlock && !branch.getPrevNode())
      body.code.emit(op::Plain::Nop);
    return jumpTo(body, *successor);
  }
  fillPhisOfBoth(body, branch);
  body.code.testBits(body.values.operand(*branch.getCondition(), 1), 1);
  branchOn(body, Condition::NotEqual, branch);
}

void selectIndirectBranch(Body &body, const llvm::IndirectBrInst &branch) {
  for (const llvm::BasicBlock *successor : branch.successors())
    fillPhis(body, *branch.getParent(), *successor);
  body.code.emit(op::jumpIndirect, body.values.read(*branch.getAddress()));
}

void selectChoice(Body &body, const llvm::SelectInst &choice) {
  Values &values = body.values;
  const Shape shape = Body::shape(choice);
  const Reg condition = values.read(*choice.getCondition());
  const auto addressOf = [&](const llvm::Value &value) {
    const Reg reg = values.temporary();
    body.code.loadAddress(reg, values.memoryOf(value));
    return reg;
  };
  const llvm::Value &ifTrue = *choice.getTrueValue();
  const llvm::Value &ifFalse = *choice.getFalseValue();
  const Reg result = shape.isInRegister() ? values.take(ifFalse) : addressOf(ifFalse);
  const Reg other = shape.isInRegister() ? values.read(ifTrue) : addressOf(ifTrue);
  body.code.testBits(condition, 1);
  if (shape.kind == Shape::Sse) {
    const Label done = body.code.newLabel();
    body.code.jumpIf(Condition::Equal, done);
    body.code.move(result, other);
    body.code.place(done);
  } else {
    body.code.moveIf(Condition::NotEqual, result, other);
  }
  if (shape.isInRegister())
    values.define(choice, result);
  else
    loadValue(body, choice, Operand::at(result));
}

} // namespace tenon::backend::baseline

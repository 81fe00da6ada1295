// Moves loops out of a function whose faults have become calls, so that they need not be.
#include "emit/core/faults/outlined_loops.h"

#include "base/check.h"
#include "emit/core/faults/hidden_callees.h"
#include "emit/core/faults/stand_ins.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace tenon::emit {
namespace {

/// A loop whose faults all go the same way.
struct MovableLoop {
  std::vector<llvm::BasicBlock *> blocks;
  /// Null if they leave the function.
  llvm::BasicBlock *pad = nullptr;
  /// It assigns to a variable in memory, which a handler may read.
  bool setsVariables = false;
};

/// Whether `instruction` would mean something else in another function.
bool needsItsFrame(const llvm::Instruction &instruction) {
  if (instruction.isEHPad() || llvm::isa<llvm::AllocaInst, llvm::IndirectBrInst>(instruction))
    return true;
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (!call)
    return false;
  if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(call))
    return !intrinsic->isAssumeLikeIntrinsic() && !llvm::isa<llvm::MemIntrinsic>(call) &&
           !call->hasFnAttr(llvm::Attribute::Speculatable) &&
           call->getIntrinsicID() != llvm::Intrinsic::expect;
  return call->isInlineAsm() || call->hasOperandBundles() ||
         call->hasFnAttr(llvm::Attribute::ReturnsTwice);
}

bool setsVariable(ModuleBuilder &module, const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (!call || llvm::isa<llvm::IntrinsicInst>(call))
    return llvm::isa<llvm::StoreInst, llvm::MemIntrinsic>(instruction);
  const llvm::Instruction *behind = instructionBehind(module, *call);
  return behind && !llvm::isa<llvm::LoadInst>(behind) &&
         llvm::any_of(call->args(), [](const llvm::Value *argument) {
           return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(
               llvm::getUnderlyingObject(argument));
         });
}

/// Whether the code that follows a fault uses a value of the loop's, which only a call can deliver.
bool handlerNeedsValues(const llvm::Loop &loop, llvm::BasicBlock &pad) {
  const auto isOfLoop = [&](const llvm::Value *value) { return !loop.isLoopInvariant(value); };
  for (const llvm::PHINode &phi : pad.phis()) {
    llvm::SmallPtrSet<const llvm::Value *, 2> values;
    for (const llvm::Use &value : phi.incoming_values())
      if (loop.contains(phi.getIncomingBlock(value)))
        values.insert(value);
    if (values.size() > 1 || llvm::any_of(values, isOfLoop))
      return true;
  }
  llvm::df_iterator_default_set<const llvm::BasicBlock *> seen;
  seen.insert(loop.getHeader());
  for (const llvm::BasicBlock *block : llvm::depth_first_ext(&std::as_const(pad), seen)) {
    for (const llvm::Instruction &user : llvm::make_range(block->getFirstNonPHIIt(), block->end()))
      if (llvm::any_of(user.operand_values(), isOfLoop))
        return true;
    for (const llvm::BasicBlock *next : llvm::successors(block))
      for (const llvm::PHINode &phi : next->phis())
        if (isOfLoop(phi.getIncomingValueForBlock(block)))
          return true;
  }
  return false;
}

/// Nothing for a loop without calls either, which is as fast where it is.
std::optional<MovableLoop> asMovable(ModuleBuilder &module, const llvm::Loop &loop) {
  MovableLoop movable{loop.getBlocks()};
  llvm::SmallPtrSet<llvm::BasicBlock *, 2> pads;
  for (llvm::BasicBlock *block : loop.blocks()) {
    if (block->hasAddressTaken())
      return std::nullopt;
    for (llvm::Instruction &instruction : *block) {
      if (needsItsFrame(instruction))
        return std::nullopt;
      movable.setsVariables |= setsVariable(module, instruction);
      if (const auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction))
        pads.insert(invoke->getUnwindDest());
      else if (llvm::isa<llvm::CallInst>(instruction) &&
               !llvm::isa<llvm::IntrinsicInst>(instruction))
        pads.insert(nullptr);
    }
  }
  if (pads.size() != 1)
    return std::nullopt;
  movable.pad = *pads.begin();
  if (movable.pad && handlerNeedsValues(loop, *movable.pad))
    return std::nullopt;
  return movable;
}

void findMovable(ModuleBuilder &module, llvm::ArrayRef<llvm::Loop *> loops,
                 std::vector<MovableLoop> &found) {
  for (const llvm::Loop *loop : loops)
    if (std::optional<MovableLoop> movable = asMovable(module, *loop))
      found.push_back(std::move(*movable));
    else
      findMovable(module, loop->getSubLoops(), found);
}

/// Makes plain calls of the loop's invokes. What they gave to each phi of their pad is left there
/// once, as if it came from the pad itself.
void detachFromPad(const MovableLoop &loop) {
  for (llvm::BasicBlock *block : loop.blocks) {
    auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(block->getTerminator());
    if (!invoke)
      continue;
    for (llvm::PHINode &phi : loop.pad->phis())
      if (phi.getBasicBlockIndex(loop.pad) < 0)
        phi.replaceIncomingBlockWith(block, loop.pad);
      else
        phi.removeIncomingValue(block);
    llvm::CallInst *call = llvm::createCallMatchingInvoke(invoke);
    call->insertBefore(invoke->getIterator());
    invoke->replaceAllUsesWith(call);
    llvm::BranchInst::Create(invoke->getNormalDest(), invoke->getIterator());
    invoke->eraseFromParent();
  }
}

/// What a handler sees of memory must be as it was at the fault. Volatile accesses keep their
/// order, but a division or the code of an inlined callee could move past them.
void keepFaultsInOrder(ModuleBuilder &module, llvm::Function &outlined, bool mayInlineCallees) {
  for (llvm::Instruction &instruction : llvm::instructions(outlined))
    if (!llvm::isa<llvm::LoadInst>(instruction))
      makeVolatile(instruction);
  for (llvm::CallBase *call : ordinaryCallsOf(outlined)) {
    const llvm::Instruction *behind = instructionBehind(module, *call);
    if (behind ? !behind->isVolatile() : !mayInlineCallees)
      hideCallee(*call);
  }
}

void outline(ModuleBuilder &module, llvm::Function &function, const MovableLoop &loop) {
  detachFromPad(loop);
  const llvm::CodeExtractorAnalysisCache cache(function);
  llvm::Function &outlined = checked(
      llvm::CodeExtractor(loop.blocks, /*DT=*/nullptr, /*AggregateArgs=*/false, /*BFI=*/nullptr,
                          /*BPI=*/nullptr, /*AC=*/nullptr, /*AllowVarArgs=*/false,
                          /*AllowAlloca=*/false, /*AllocationBlock=*/nullptr, "loop")
          .extractCodeRegion(cache),
      "a loop that does not need its frame can be outlined");
  outlined.setPersonalityFn(nullptr);
  // A loop with no way out may still be left by a fault.
  outlined.removeFnAttr(llvm::Attribute::NoReturn);
  for (llvm::CallBase *call : ordinaryCallsOf(outlined))
    if (instructionBehind(module, *call))
      call->addFnAttr(llvm::Attribute::AlwaysInline);
  if (!loop.pad)
    return;
  // A `__try` is there to see faults, even in a callee whose result is not used.
  const bool isStructured =
      llvm::isAsynchronousEHPersonality(llvm::classifyEHPersonality(function.getPersonalityFn()));
  keepFaultsInOrder(module, outlined, !isStructured && !loop.setsVariables);
  auto *call = llvm::cast<llvm::CallInst>(outlined.user_back());
  llvm::BasicBlock *caller = call->getParent();
  llvm::changeToInvokeAndSplitBasicBlock(call, loop.pad);
  loop.pad->replacePhiUsesWith(loop.pad, caller);
}

} // namespace

void outlineLoops(ModuleBuilder &module, llvm::Function &function) {
  // A second return from `setjmp`, and a coroutine's frame, want the variables where they are.
  if (function.isPresplitCoroutine() || function.callsFunctionThatReturnsTwice())
    return;
  llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  if (loops.empty())
    return;
  llvm::SmallVector<llvm::AllocaInst *> variables;
  for (llvm::Instruction &instruction : function.getEntryBlock())
    if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        slot && llvm::isAllocaPromotable(slot))
      variables.push_back(slot);
  llvm::PromoteMemToReg(variables, dominators);
  std::vector<MovableLoop> movable;
  findMovable(module, loops.getTopLevelLoops(), movable);
  for (const MovableLoop &loop : movable)
    outline(module, function, loop);
}

} // namespace tenon::emit

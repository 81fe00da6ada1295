// A function body that is being built: its blocks, its stack slots and its scopes.
#include "emit/core/function/function_builder.h"

#include "base/check.h"
#include "emit/core/function/scope_stack.h"

#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace tenon::emit {

FunctionBuilder::FunctionBuilder(ModuleBuilder &module, llvm::Function &ir,
                                 llvm::IRBuilder<> &builder)
    : module(module), ir(ir), builder(builder), isGuest_(!ir.empty()) {
  if (!isGuest_)
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.context, "entry", &ir));
  // Two markers keep the slots together, ahead of the code that is added on entry.
  llvm::Value *nothing = llvm::PoisonValue::get(builder.getInt1Ty());
  llvm::BasicBlock &entry = ir.getEntryBlock();
  entryPoint_ = new llvm::FreezeInst(nothing, "", entry.begin());
  slotsEnd_ = new llvm::FreezeInst(nothing, "", entry.begin());
  scopes_ = std::make_unique<Scopes>(*this);
}

FunctionBuilder::~FunctionBuilder() = default;

Address FunctionBuilder::allocate(llvm::Type *type, llvm::Align alignment,
                                  const llvm::Twine &name) {
  check(slotsEnd_ != nullptr, "a finished function gets no more stack slots");
  return {new llvm::AllocaInst(type, 0, nullptr, alignment, name, slotsEnd_->getIterator()),
          alignment};
}

Address FunctionBuilder::allocate(llvm::Type *type, const llvm::Twine &name) {
  return allocate(type, module.ir.getDataLayout().getPrefTypeAlign(type), name);
}

llvm::BasicBlock *FunctionBuilder::makeBlock(const llvm::Twine &name) const {
  return llvm::BasicBlock::Create(module.context, name);
}

/// The context keeps the debug records at the end of an open block under the block's address, so
/// they would turn up in whichever block is allocated there next.
static void dropTrailingRecords(llvm::BasicBlock *block) {
  if (llvm::DbgMarker *trailing = block->getTrailingDbgRecords()) {
    trailing->eraseFromParent();
    block->deleteTrailingDbgRecords();
  }
}

static void deleteBlock(llvm::BasicBlock *block) {
  dropTrailingRecords(block);
  if (block->getParent())
    block->eraseFromParent();
  else
    delete block;
}

/// An untouched dead block is kept for the next terminator; one that holds code is given up.
void FunctionBuilder::leaveDeadBlock() {
  if (dead_->empty()) {
    dropTrailingRecords(dead_);
    return;
  }
  if (!dead_->getTerminator())
    new llvm::UnreachableInst(module.context, dead_);
  dead_ = nullptr;
  hasDeadCode_ = true;
}

void FunctionBuilder::checkAtEndOfBlock() const {
  const llvm::BasicBlock *current = builder.GetInsertBlock();
  check(current && current->getParent() == &ir, "a function's builder stands in that function");
  check(builder.GetInsertPoint() == current->end(), "control leaves a block only at its end");
}

void FunctionBuilder::enter(llvm::BasicBlock *block) {
  checkAtEndOfBlock();
  check(!block->getParent() || block->getParent() == &ir, "a function enters only its own blocks");
  check(!block->getTerminator(), "a block that has ended is not entered again");
  if (!isReachable())
    leaveDeadBlock();
  else if (!builder.GetInsertBlock()->getTerminator())
    builder.CreateBr(block);
  if (!block->getParent())
    block->insertInto(&ir);
  builder.SetInsertPoint(block);
}

void FunctionBuilder::enterIfUsed(llvm::BasicBlock *block) {
  const bool fallsThrough = isReachable() && !builder.GetInsertBlock()->getTerminator();
  if (!block->use_empty()) {
    enter(block);
    return;
  }
  deleteBlock(block);
  if (!fallsThrough)
    endBlock();
}

void FunctionBuilder::branch(llvm::BasicBlock *block) {
  checkAtEndOfBlock();
  if (isReachable() && !builder.GetInsertBlock()->getTerminator())
    builder.CreateBr(block);
  endBlock();
}

void FunctionBuilder::endBlock() {
  checkAtEndOfBlock();
  if (isReachable() && !builder.GetInsertBlock()->getTerminator())
    builder.CreateUnreachable();
  if (dead_)
    leaveDeadBlock();
  if (!dead_)
    dead_ = llvm::BasicBlock::Create(module.context, "dead", &ir);
  builder.SetInsertPoint(dead_);
}

void FunctionBuilder::finish() {
  check(slotsEnd_ != nullptr, "a function is finished once");
  scopes_->finish();
  std::exchange(slotsEnd_, nullptr)->eraseFromParent();
  std::exchange(entryPoint_, nullptr)->eraseFromParent();
  if (isGuest_) {
    if (dead_ && isReachable())
      deleteBlock(dead_);
    return;
  }
  endBlock();
  builder.ClearInsertionPoint();
  deleteBlock(std::exchange(dead_, nullptr));
  scopes_->stack().finishFaults();
  const auto isOrphan = [](llvm::BasicBlock &block) { return llvm::pred_empty(&block); };
  if (hasDeadCode_ || llvm::any_of(llvm::drop_begin(ir), isOrphan))
    llvm::EliminateUnreachableBlocks(ir);
}

void Merge::arrive(llvm::Value *value) {
  check(block_ != nullptr, "a path arrives at a join before that is finished");
  if (value)
    type_ = value->getType();
  if (function_.isReachable())
    incoming_.emplace_back(value, function_.builder.GetInsertBlock());
  function_.branch(block_);
}

llvm::Value *Merge::finish() {
  check(block_ != nullptr, "a join is finished once");
  function_.enterIfUsed(std::exchange(block_, nullptr));
  if (!type_)
    return nullptr;
  llvm::Value *poison = llvm::PoisonValue::get(type_);
  if (incoming_.size() < 2)
    return incoming_.empty() || !incoming_[0].first ? poison : incoming_[0].first;
  llvm::PHINode *phi = function_.builder.CreatePHI(type_, incoming_.size());
  for (auto [value, block] : incoming_)
    phi->addIncoming(value ? value : poison, block);
  return phi;
}

} // namespace tenon::emit

// Keeps the values that pass from one Windows handler to another.
#include "backend/pad_values.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

namespace tenon::backend {
namespace {

bool isDispatch(const llvm::BasicBlock &block) {
  return llvm::isa<llvm::CatchSwitchInst>(block.getTerminator());
}

class PadValueCopies {
public:
  void separateOperands(llvm::PHINode &phi) {
    for (llvm::Use &operand : phi.incoming_values()) {
      auto *source = llvm::dyn_cast<llvm::PHINode>(operand);
      llvm::BasicBlock &from = *phi.getIncomingBlock(operand);
      if (source && isDispatch(*source->getParent()) && source->getParent() != &from)
        operand = copyAtEnd(*source, from);
    }
  }

private:
  llvm::Value *copyAtEnd(llvm::PHINode &source, llvm::BasicBlock &block) {
    // A dispatch holds nothing but phis.
    if (isDispatch(block)) {
      llvm::PHINode *phi = llvm::PHINode::Create(source.getType(), 0, "", block.begin());
      for (llvm::BasicBlock *from : llvm::predecessors(&block))
        phi->addIncoming(&source, from);
      separateOperands(*phi);
      return phi;
    }
    llvm::Value *&slot = slots_[source.getType()];
    if (!slot)
      slot = llvm::IRBuilder<>(&block.getParent()->getEntryBlock().front())
                 .CreateAlloca(source.getType());
    llvm::IRBuilder<> builder(block.getTerminator());
    builder.CreateStore(&source, slot, /*isVolatile=*/true);
    return builder.CreateLoad(source.getType(), slot, /*isVolatile=*/true);
  }

  llvm::DenseMap<llvm::Type *, llvm::Value *> slots_;
};

} // namespace

void separatePadValues(llvm::Function &function) {
  if (!function.hasPersonalityFn())
    return;
  PadValueCopies copies;
  for (llvm::BasicBlock &block : function)
    if (block.isEHPad())
      for (llvm::PHINode &phi : block.phis())
        copies.separateOperands(phi);
}

} // namespace tenon::backend

// Calls whose callee the optimiser cannot see.
#include "emit/core/faults/hidden_callees.h"

#include "base/hidden_callee.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tenon::emit {
namespace {

llvm::AllocaInst &slotForCallees(llvm::Function &function) {
  llvm::Instruction &first = function.getEntryBlock().front();
  if (first.getMetadata(hiddenCalleeNote))
    return llvm::cast<llvm::AllocaInst>(first);
  auto *slot = new llvm::AllocaInst(function.getType(), 0, "callee", first.getIterator());
  slot->setMetadata(hiddenCalleeNote, llvm::MDNode::get(function.getContext(), {}));
  return *slot;
}

} // namespace

llvm::SmallVector<llvm::CallBase *> ordinaryCallsOf(llvm::Function &function) {
  llvm::SmallVector<llvm::CallBase *> calls;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        call && !call->isInlineAsm() && call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic)
      calls.push_back(call);
  return calls;
}

void hideCallee(llvm::CallBase &call) {
  // The back end must know `setjmp` by its name.
  if (call.hasFnAttr(llvm::Attribute::ReturnsTwice))
    return;
  llvm::Value *callee = call.getCalledOperand();
  if (auto *function = llvm::dyn_cast<llvm::Function>(callee))
    requireOwnBody(*function);
  if (llvm::isa<llvm::GlobalValue>(callee))
    call.addFnAttr(llvm::Attribute::get(call.getContext(), "guard_nocf"));
  llvm::AllocaInst &slot = slotForCallees(*call.getFunction());
  llvm::IRBuilder<> builder(&call);
  builder.CreateStore(callee, &slot, /*isVolatile=*/true);
  call.setCalledOperand(builder.CreateLoad(callee->getType(), &slot, /*isVolatile=*/true));
  for (const auto promise : {llvm::Attribute::NoUnwind, llvm::Attribute::Memory,
                             llvm::Attribute::WillReturn, llvm::Attribute::AlwaysInline})
    call.removeFnAttr(promise);
}

void requireOwnBody(llvm::Function &function) {
  if (function.hasAvailableExternallyLinkage() && !function.hasDLLImportStorageClass() &&
      function.hasFnAttribute(llvm::Attribute::AlwaysInline))
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

} // namespace tenon::emit

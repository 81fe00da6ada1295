// Which instructions can raise a hardware exception.
#include "emit/core/faults/faults.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tenon::emit {
namespace {

/// The size of what `base` points to, if that memory is always there. A variable with static
/// storage is not such memory, because a program may protect its pages.
std::optional<uint64_t> sizeOfSafeObject(const llvm::Value *base, const llvm::DataLayout &layout) {
  if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(base))
    return slot->getAllocationSize(layout);
  if (const auto *argument = llvm::dyn_cast<llvm::Argument>(base))
    return argument->getPassPointeeByValueCopySize(layout);
  // A filter or a `__finally` block finds its parent's variables so.
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(base);
      call && call->getIntrinsicID() == llvm::Intrinsic::localrecover)
    return std::numeric_limits<uint32_t>::max();
  return std::nullopt;
}

bool isOnStack(const llvm::Instruction &user, const llvm::Value *pointer, uint64_t size) {
  const llvm::DataLayout &layout = user.getDataLayout();
  llvm::APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  const std::optional<uint64_t> available = sizeOfSafeObject(
      pointer->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true),
      layout);
  return available && size <= *available && offset.ule(*available - size);
}

bool blockOperationMayFault(const llvm::MemIntrinsic &operation) {
  const auto *length = llvm::dyn_cast<llvm::ConstantInt>(operation.getLength());
  if (!length || !isOnStack(operation, operation.getRawDest(), length->getZExtValue()))
    return true;
  const auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&operation);
  if (!copy)
    return false;
  const auto *image = llvm::dyn_cast<llvm::GlobalVariable>(copy->getRawSource());
  return !(image && image->hasPrivateLinkage()) &&
         !isOnStack(operation, copy->getRawSource(), length->getZExtValue());
}

bool intrinsicMayFault(const llvm::IntrinsicInst &call) {
  if (const auto *operation = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
    return blockOperationMayFault(*operation);
  if (const auto *arithmetic = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(&call))
    return arithmetic->getExceptionBehavior() != llvm::fp::ebIgnore;
  const llvm::Function &callee = *call.getCalledFunction();
  if (callee.isTargetIntrinsic())
    return call.mayReadOrWriteMemory();
  return callee.getName().starts_with("llvm.masked.") ||
         llvm::is_contained({llvm::Intrinsic::trap, llvm::Intrinsic::debugtrap,
                             llvm::Intrinsic::ubsantrap, llvm::Intrinsic::readcyclecounter},
                            call.getIntrinsicID());
}

bool divisionMayFault(const llvm::Instruction &division) {
  const auto *divisor = llvm::dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  return !divisor || divisor->isZero() || divisor->isMinusOne();
}

} // namespace

bool mayFault(const llvm::Instruction &instruction) {
  if (const llvm::Value *pointer = llvm::getLoadStorePointerOperand(&instruction))
    return !isOnStack(
        instruction, pointer,
        instruction.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&instruction)));
  if (instruction.isIntDivRem())
    return divisionMayFault(instruction);
  if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
    return !slot->isStaticAlloca() && !slot->isUsedWithInAlloca();
  if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return intrinsicMayFault(*intrinsic);
  if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    const auto *code = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
    // A tail call has left the function, and nothing can follow `asm goto` in its block.
    return !call->isMustTailCall() && !llvm::isa<llvm::CallBrInst>(call) &&
           !(code && code->getAsmString().empty());
  }
  return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
}

} // namespace tenon::emit

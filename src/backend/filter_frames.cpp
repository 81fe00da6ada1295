// Lets the exception filters of 64-bit Windows find the variables of a realigned function.
#include "backend/filter_frames.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::backend {
namespace {

constexpr llvm::Align usualStackAlignment = llvm::Align::Constant<16>();
constexpr llvm::Align widestSpill = llvm::Align::Constant<64>();

/// Returns the alignment that the stack of `function` now has for certain, if it may be realigned.
llvm::MaybeAlign settleAlignment(llvm::Function &function, bool isBeforeLinkTime) {
  const bool mayRealign =
      function.hasFnAttribute("stackrealign") ||
      function.getFnAttribute("target-features").getValueAsString().contains("+avx");
  llvm::Align alignment = mayRealign ? widestSpill : usualStackAlignment;
  llvm::AllocaInst *escaped = nullptr;
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      alignment = std::max(alignment, slot->getAlign());
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call && call->getIntrinsicID() == llvm::Intrinsic::localescape)
      escaped = llvm::cast<llvm::AllocaInst>(call->getArgOperand(0));
    else if (call && isBeforeLinkTime && !llvm::isa<llvm::IntrinsicInst>(call))
      call->setIsNoInline();
  }
  if (!escaped || alignment == usualStackAlignment)
    return std::nullopt;
  escaped->setAlignment(alignment);
  return alignment;
}

} // namespace

llvm::PreservedAnalyses FilterFramesPass::run(llvm::Module &module,
                                              llvm::ModuleAnalysisManager &) const {
  llvm::Function *recover =
      llvm::Intrinsic::getDeclarationIfExists(&module, llvm::Intrinsic::eh_recoverfp);
  if (!recover || !module.getTargetTriple().isX86_64())
    return llvm::PreservedAnalyses::all();
  llvm::DenseMap<llvm::Function *, llvm::MaybeAlign> alignments;
  for (llvm::User *user : llvm::make_early_inc_range(recover->users())) {
    auto *call = llvm::cast<llvm::CallBase>(user);
    auto *parent = llvm::cast<llvm::Function>(call->getArgOperand(0));
    auto [known, isNew] = alignments.try_emplace(parent);
    if (isNew)
      known->second = settleAlignment(*parent, isBeforeLinkTime);
    if (!known->second)
      continue;
    llvm::IRBuilder<> builder(call);
    call->replaceAllUsesWith(builder.CreateIntrinsic(
        call->getType(), llvm::Intrinsic::ptrmask,
        {call->getArgOperand(1), builder.getInt64(-known->second->value())}));
    call->eraseFromParent();
  }
  return llvm::PreservedAnalyses::none();
}

} // namespace tenon::backend

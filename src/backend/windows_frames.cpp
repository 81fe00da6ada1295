// Settles the stack frames of Windows functions that have handlers, once inlining is over.
#include "backend/windows_frames.h"

#include "backend/fault_handling.h"
#include "backend/pad_values.h"
#include "base/check.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::backend {
namespace {

constexpr llvm::Align usualStackAlignment = llvm::Align::Constant<16>();
constexpr llvm::Align widestSpill = llvm::Align::Constant<64>();

/// Returns the alignment that the stack of `function` now has for certain, if it may be realigned.
llvm::MaybeAlign settleAlignment(llvm::Function &function, Inlining inlining) {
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
    else if (call && inlining == Inlining::ResumesAtLinkTime &&
             !llvm::isa<llvm::IntrinsicInst>(call))
      call->setIsNoInline();
  }
  if (!escaped || alignment == usualStackAlignment)
    return std::nullopt;
  escaped->setAlignment(alignment);
  return alignment;
}

/// LLVM gives a 64-bit filter its parent's frame pointer, but in a function that realigns its stack
/// it measures the variables from the aligned stack pointer. With that alignment fixed, the filter
/// can round the frame that the system passes it in the same way.
void alignFramesOfFilters(llvm::Module &module, Inlining inlining) {
  llvm::Function *recover =
      llvm::Intrinsic::getDeclarationIfExists(&module, llvm::Intrinsic::eh_recoverfp);
  if (!recover)
    return;
  llvm::DenseMap<llvm::Function *, llvm::MaybeAlign> alignments;
  for (llvm::User *user : llvm::make_early_inc_range(recover->users())) {
    auto *call = llvm::cast<llvm::CallBase>(user);
    auto *parent = llvm::cast<llvm::Function>(call->getArgOperand(0));
    auto [known, isNew] = alignments.try_emplace(parent);
    if (isNew)
      known->second = settleAlignment(*parent, inlining);
    if (!known->second)
      continue;
    llvm::IRBuilder<> builder(call);
    call->replaceAllUsesWith(builder.CreateIntrinsic(
        call->getType(), llvm::Intrinsic::ptrmask,
        {call->getArgOperand(1), builder.getInt64(-known->second->value())}));
    call->eraseFromParent();
  }
}

/// If one handler throws to another of the same 32-bit function, Wine resumes with the first one's
/// stack pointer. A function that realigns its stack returns by its frame pointer, and survives.
void survivePoorResumption(llvm::Function &function, Inlining inlining) {
  const auto isHandler = [](const llvm::BasicBlock &block) {
    return llvm::isa<llvm::CatchPadInst>(block.getFirstNonPHIIt());
  };
  const auto handlers = function.hasPersonalityFn() ? llvm::count_if(function, isHandler) : 0;
  if (handlers > 1)
    function.addFnAttr("stackrealign");
  if (handlers > 0 && inlining == Inlining::ResumesAtLinkTime) {
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
  }
}

} // namespace

llvm::PreservedAnalyses WindowsFramesPass::run(llvm::Module &module,
                                               llvm::ModuleAnalysisManager &) const {
  check(module.getTargetTriple().isOSWindows(), "only Windows has these frames");
  if (inlining == Inlining::IsOver)
    llvm::for_each(module, revealCallees);
  llvm::for_each(module, separatePadValues);
  const bool is64Bit = module.getTargetTriple().isX86_64();
  for (llvm::Function &function : module)
    (is64Bit ? steadyCallsInHandlers : survivePoorResumption)(function, inlining);
  if (is64Bit)
    alignFramesOfFilters(module, inlining);
  return llvm::PreservedAnalyses::none();
}

} // namespace tenon::backend

// Keeps the optimiser from undoing the calls by which a function's handlers see faults.
#include "emit/core/faults/faults.h"

#include "emit/core/faults/hidden_callees.h"
#include "emit/core/faults/outlined_loops.h"
#include "emit/core/faults/stand_ins.h"

#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace tenon::emit {
namespace {

struct CoveredFunctions {
  std::vector<llvm::WeakVH> list;
};

/// Those of its faults that are not calls yet, which all leave the function.
std::vector<Fault> uncoveredFaultsOf(llvm::Function &function) {
  llvm::DenseMap<llvm::BasicBlock *, llvm::ColorVector> funclets;
  if (function.hasPersonalityFn())
    funclets = llvm::colorEHFunclets(function);
  std::vector<Fault> faults;
  for (llvm::BasicBlock &block : function) {
    const llvm::ColorVector entries = funclets.lookup(&block);
    llvm::Instruction *funclet =
        entries.empty() ? nullptr
                        : llvm::dyn_cast<llvm::FuncletPadInst>(entries.front()->getFirstNonPHIIt());
    for (llvm::Instruction &instruction : block)
      if (!instruction.isTerminator() && mayFault(instruction))
        faults.push_back({.instruction = &instruction, .funclet = funclet});
  }
  return faults;
}

/// Inlines `call` if its callee insists on that, and then the calls that this brings.
void inlineIfForced(ModuleBuilder &module, llvm::CallBase &call,
                    llvm::SmallVectorImpl<llvm::Function *> &open) {
  llvm::Function *callee = call.getCalledFunction();
  if (!callee || callee->isDeclaration() ||
      !callee->hasFnAttribute(llvm::Attribute::AlwaysInline) || call.isNoInline() ||
      callee->isPresplitCoroutine() || llvm::is_contained(open, callee) ||
      !llvm::isInlineViable(*callee).isSuccess())
    return;
  llvm::ValueToValueMapTy copies;
  llvm::Function *copy = llvm::CloneFunction(callee, copies);
  copy->removeFnAttr(llvm::Attribute::NoUnwind);
  std::vector<Fault> faults = uncoveredFaultsOf(*copy);
  for (Fault &fault : faults) {
    fault.isCoveredLater = llvm::isa<llvm::InvokeInst>(call);
    // The inliner gives the pad only to calls that may throw.
    const auto *inner = llvm::dyn_cast<llvm::CallBase>(fault.instruction);
    if (llvm::Function *known = inner ? inner->getCalledFunction() : nullptr;
        known && !known->isIntrinsic())
      known->removeFnAttr(llvm::Attribute::NoUnwind);
  }
  turnIntoCalls(module, faults);
  call.setCalledFunction(copy);
  call.removeFnAttr(llvm::Attribute::NoUnwind);
  llvm::InlineFunctionInfo result;
  const bool isInlined = llvm::InlineFunction(call, result, /*MergeAttributes=*/true).isSuccess();
  if (!isInlined)
    call.setCalledFunction(callee);
  copy->eraseFromParent();
  open.push_back(callee);
  for (llvm::CallBase *inner : result.InlinedCallSites)
    inlineIfForced(module, *inner, open);
  open.pop_back();
}

/// In a caller, its scopes would seem to last until that caller's next call.
void keepOutOfCallers(llvm::Function &function) {
  requireOwnBody(function);
  function.removeFnAttr(llvm::Attribute::AlwaysInline);
  function.addFnAttr(llvm::Attribute::NoInline);
  for (llvm::User *user : function.users())
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(user))
      call->removeFnAttr(llvm::Attribute::AlwaysInline);
}

} // namespace

void coverFaults(ModuleBuilder &module, llvm::Function &function, llvm::ArrayRef<Fault> faults) {
  turnIntoCalls(module, faults);
  module.get<CoveredFunctions>().list.emplace_back(&function);
}

void dropUnreachedHandlers(llvm::Function &function) {
  llvm::EliminateUnreachableBlocks(function);
  if (llvm::none_of(function, [](const llvm::BasicBlock &block) { return block.isEHPad(); }))
    function.setPersonalityFn(nullptr);
}

void finishFaultCoverage(ModuleBuilder &module, FaultLoops loops) {
  llvm::SmallVector<llvm::Function *> functions;
  for (llvm::Value *each : std::exchange(module.get<CoveredFunctions>().list, {}))
    if (auto *function = llvm::cast_or_null<llvm::Function>(each)) {
      keepOutOfCallers(*function);
      functions.push_back(function);
    }
  for (llvm::Function *function : functions) {
    turnIntoCalls(module, uncoveredFaultsOf(*function));
    function->removeFnAttr(llvm::Attribute::NoUnwind);
    function->addFnAttr(llvm::Attribute::NullPointerIsValid);
    // A stand-in takes vectors of any width in registers.
    function->removeFnAttr("min-legal-vector-width");
    for (llvm::CallBase *call : ordinaryCallsOf(*function)) {
      llvm::SmallVector<llvm::Function *> open;
      inlineIfForced(module, *call, open);
    }
    dropUnreachedHandlers(*function);
    if (loops == FaultLoops::AreOutlined && !function->hasOptNone())
      outlineLoops(module, *function);
    for (llvm::CallBase *call : ordinaryCallsOf(*function))
      hideCallee(*call);
  }
}

} // namespace tenon::emit

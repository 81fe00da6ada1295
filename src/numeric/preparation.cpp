// Readies a module for instrumentation, without changing a single operation on numbers.
#include "numeric/preparation.h"

#include "numeric/neon_forms.h"
#include "numeric/shadow.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace tenon::numeric {
namespace {

constexpr llvm::StringRef rankingMark = "tenon.ranks";

/// The most steps of a function that is inlined early. Instrumented, it would look too large.
constexpr unsigned largestWithNumbers = 48;
constexpr unsigned largestAccessor = 6;

bool computes(const llvm::Instruction &instruction) {
  return llvm::isa<llvm::BinaryOperator, llvm::CallBase>(instruction) &&
         isNumber(instruction.getType());
}

void markRankings(llvm::Function &function) {
  if (llvm::any_of(llvm::instructions(function), computes))
    return;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (llvm::isa<llvm::FCmpInst>(instruction))
      instruction.setMetadata(rankingMark, llvm::MDNode::get(function.getContext(), {}));
}

/// Whether an instruction will still cost something once variables are in registers.
bool isStep(const llvm::Instruction &instruction) {
  if (const llvm::Value *pointer = llvm::getLoadStorePointerOperand(&instruction))
    return !llvm::isa<llvm::AllocaInst>(pointer->stripInBoundsConstantOffsets());
  return !llvm::isa<llvm::AllocaInst, llvm::GetElementPtrInst, llvm::LifetimeIntrinsic>(
      instruction);
}

/// Inlining folds an operation on constants, and its rounding would go unseen.
bool wouldFold(const llvm::Instruction &instruction) {
  return isNumber(instruction.getType()) && !llvm::isa<llvm::LoadInst>(instruction) &&
         llvm::all_of(instruction.operands(), llvm::IsaPred<llvm::Constant>);
}

bool isSmall(const llvm::Function &function) {
  unsigned steps = 0;
  bool hasNumbers = false;
  for (const llvm::Instruction &instruction : llvm::instructions(function)) {
    steps += isStep(instruction);
    hasNumbers |= holdsNumbers(instruction.getType());
    if (steps > largestWithNumbers || wouldFold(instruction))
      return false;
  }
  return hasNumbers || steps <= largestAccessor;
}

/// Clang stores each parameter in a variable, which keeps a constant argument from being folded.
bool hidesConstants(const llvm::CallBase &call, const llvm::Function &callee) {
  return llvm::all_of(callee.args(), [&](const llvm::Argument &parameter) {
    return !llvm::isa<llvm::Constant>(call.getArgOperand(parameter.getArgNo())) ||
           llvm::all_of(parameter.users(), llvm::IsaPred<llvm::StoreInst>);
  });
}

bool shouldInline(const llvm::CallBase &call, const llvm::DenseSet<const llvm::Function *> &small) {
  const llvm::Function &caller = *call.getFunction();
  llvm::Function *callee = call.getCalledFunction();
  if (!callee || !shouldInstrument(*callee) || call.isNoInline() || callee->isInterposable() ||
      callee->isPresplitCoroutine())
    return false;
  // The functions of <immintrin.h> have no source positions. Inlined, they take their caller's.
  const bool isWrapper =
      callee->hasFnAttribute(llvm::Attribute::AlwaysInline) && !callee->getSubprogram();
  const bool isWorthwhile =
      small.contains(callee) && !caller.hasOptNone() && !caller.isVarArg() &&
      !call.isMustTailCall() && hidesConstants(call, *callee) &&
      caller.getFnAttribute("target-features") == callee->getFnAttribute("target-features") &&
      llvm::AttributeFuncs::areInlineCompatible(caller, *callee);
  return (isWrapper || isWorthwhile) && llvm::isInlineViable(*callee).isSuccess();
}

std::vector<llvm::Function *> calleesFirst(llvm::Module &module) {
  llvm::CallGraph graph(module);
  std::vector<llvm::Function *> order;
  for (auto cycle = llvm::scc_begin(&graph); !cycle.isAtEnd(); ++cycle)
    for (const llvm::CallGraphNode *node : *cycle)
      if (node->getFunction() && shouldInstrument(*node->getFunction()))
        order.push_back(node->getFunction());
  return order;
}

void inlineSmallFunctions(llvm::Module &module) {
  llvm::DenseSet<const llvm::Function *> small;
  for (llvm::Function *function : calleesFirst(module)) {
    std::vector<llvm::CallBase *> calls;
    for (llvm::Instruction &instruction : llvm::instructions(*function))
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && shouldInline(*call, small))
        calls.push_back(call);
    for (llvm::CallBase *call : calls) {
      llvm::InlineFunctionInfo ignored;
      llvm::InlineFunction(*call, ignored, /*MergeAttributes=*/true);
    }
    if (!function->isVarArg() && isSmall(*function))
      small.insert(function);
  }
}

void promoteVariables(llvm::Function &function) {
  std::vector<llvm::AllocaInst *> variables;
  for (llvm::Instruction &instruction : function.getEntryBlock())
    if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (llvm::isAllocaPromotable(variable))
        variables.push_back(variable);
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

void makeRoomAfterInvokes(llvm::Function &function) {
  for (llvm::BasicBlock &block : function) {
    auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator());
    if (!invoke)
      continue;
    if (invoke->getNormalDest()->getSinglePredecessor())
      llvm::FoldSingleEntryPHINodes(invoke->getNormalDest());
    else
      llvm::SplitCriticalEdge(invoke, 0);
  }
}

} // namespace

/// A definition that is only there to be inlined stands for library code, as it does at -O0.
bool shouldInstrument(const llvm::Function &function) {
  using llvm::Attribute;
  return !function.isDeclaration() && !function.hasFnAttribute(Attribute::Naked) &&
         !function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation) &&
         !function.hasFnAttribute(Attribute::StrictFP) &&
         (!function.hasAvailableExternallyLinkage() ||
          function.hasFnAttribute(Attribute::AlwaysInline));
}

void prepareModule(llvm::Module &module) {
  auto instrumented = llvm::make_filter_range(module, shouldInstrument);
  for (llvm::Function &function : instrumented)
    markRankings(function);
  inlineSmallFunctions(module);
  for (llvm::Function &function : instrumented) {
    function.removeFnAttr(llvm::Attribute::Memory);
    llvm::EliminateUnreachableBlocks(function);
    if (module.getTargetTriple().isAArch64())
      makeNeonMovesPlain(function);
    if (!function.hasOptNone() && !function.isPresplitCoroutine())
      promoteVariables(function);
    makeRoomAfterInvokes(function);
  }
}

bool onlyRanks(const llvm::CmpInst &comparison) {
  return comparison.hasMetadata(rankingMark);
}

} // namespace tenon::numeric

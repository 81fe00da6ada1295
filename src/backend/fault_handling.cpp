// What the back end adds for functions whose handlers see hardware faults.
#include "backend/fault_handling.h"

#include "base/check.h"
#include "base/hidden_callee.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace tenon::backend {
namespace {

/// The runtime ignores faults in a function whose table says that it expects only C++ exceptions,
/// and LLVM says so unless the module has this flag. The flag also has instruction selection guess
/// scopes from intrinsics that we do not use, so it is set after that.
class MarkTablesAsynchronous final : public llvm::ModulePass {
public:
  MarkTablesAsynchronous() : ModulePass(identity) {}

  llvm::StringRef getPassName() const override { return "Mark exception tables asynchronous"; }
  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override { usage.setPreservesAll(); }
  bool runOnModule(llvm::Module &module) override {
    module.setModuleFlag(llvm::Module::Warning, "eh-asynch", 1U);
    return true;
  }

private:
  static inline char identity = 0;
};

void revealCalleesIn(llvm::AllocaInst &slot) {
  for (llvm::User *user : slot.users()) {
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(user))
      load->setVolatile(false);
    auto *store = llvm::dyn_cast<llvm::StoreInst>(user);
    if (!store)
      continue;
    store->setVolatile(false);
    // LLVM would not tell the runtime in which scope a call with these promises is.
    if (auto *callee = llvm::dyn_cast<llvm::Function>(store->getValueOperand())) {
      callee->removeFnAttr(llvm::Attribute::NoUnwind);
      callee->removeFnAttr(llvm::Attribute::Memory);
    }
  }
  check(llvm::isAllocaPromotable(&slot), "a slot for callees is only stored to and loaded");
  llvm::DominatorTree dominators(*slot.getFunction());
  llvm::PromoteMemToReg(&slot, dominators);
}

} // namespace

void revealCallees(llvm::Function &function) {
  if (function.isDeclaration())
    return;
  const unsigned note = function.getContext().getMDKindID(hiddenCalleeNote);
  const auto isSlot = [&](const llvm::Instruction &each) { return each.getMetadata(note); };
  llvm::BasicBlock &entry = function.getEntryBlock();
  if (const auto slot = llvm::find_if(entry, isSlot); slot != entry.end())
    revealCalleesIn(llvm::cast<llvm::AllocaInst>(*slot));
}

void CodePasses::add(llvm::Pass *pass) {
  if (isAsynchronous_ && pass->getPassID() == &llvm::FuncletLayoutID)
    PassManager::add(new MarkTablesAsynchronous);
  PassManager::add(pass);
}

} // namespace tenon::backend

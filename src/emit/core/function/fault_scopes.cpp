// Which scope sees the faults of each instruction.
#include "emit/core/faults/faults.h"
#include "emit/core/function/scope_stack.h"

#include "llvm/IR/InstIterator.h"

namespace tenon::emit {
namespace {

/// Its operand is an index into `faultSites_`. No instruction has it once its function is finished.
constexpr llvm::StringLiteral faultSiteNote = "fault.site";

} // namespace

Scope *Scopes::Stack::faultTarget() {
  if (!canUnwind() || !(top().seesFaults || isAsynchronous_))
    return nullptr;
  Scope *target = unwindTargetFrom(top());
  // `noexcept` says nothing of faults.
  while (target && target->kind == Scope::Kind::Terminate)
    target = unwindTargetFrom(*target->outer);
  return target;
}

/// The builder copies the note from the entry point to each instruction that it makes from now on.
void Scopes::Stack::noteFaultTarget() {
  Scope *target = faultTarget();
  if (!target && faultSites_.empty())
    return;
  llvm::IRBuilder<> &builder = function_.builder;
  llvm::MDNode *note = nullptr;
  if (target) {
    note = llvm::MDNode::get(builder.getContext(),
                             llvm::ConstantAsMetadata::get(builder.getInt32(faultSites_.size())));
    faultSites_.push_back({padOfChain(*target), funclet()});
  }
  const unsigned kind = builder.getContext().getMDKindID(faultSiteNote);
  function_.entryPoint()->setMetadata(kind, note);
  builder.CollectMetadataToCopy(function_.entryPoint(), kind);
}

/// A cleanup's flag and operands are stored at the ends of blocks, which no fault must come before.
void Scopes::Stack::noteChangeOfCleanup() {
  if (faultTarget() && function_.isReachable() &&
      !function_.builder.GetInsertBlock()->getTerminator())
    function_.enter(function_.makeBlock());
  noteFaultTarget();
}

void Scopes::Stack::finishFaults() {
  if (faultSites_.empty())
    return;
  const unsigned kind = function_.ir.getContext().getMDKindID(faultSiteNote);
  std::vector<Fault> faults;
  bool seesAny = false;
  for (llvm::Instruction &instruction : llvm::instructions(function_.ir)) {
    const llvm::MDNode *note = instruction.getMetadata(kind);
    instruction.setMetadata(kind, nullptr);
    if (!note || !mayFault(instruction))
      continue;
    seesAny = true;
    const auto *index = llvm::mdconst::extract<llvm::ConstantInt>(note->getOperand(0));
    const FaultSite &site = faultSites_[index->getZExtValue()];
    if (!instruction.isTerminator())
      faults.push_back({&instruction, site.pad, site.funclet});
  }
  if (seesAny)
    coverFaults(function_.module, function_.ir, faults);
  else
    dropUnreachedHandlers(function_.ir);
}

} // namespace tenon::emit

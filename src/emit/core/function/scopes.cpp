// The scope stack: cleanups, jumps that run them, and calls that may unwind through them.
#include "emit/core/function/scopes.h"

#include "base/check.h"
#include "emit/core/function/scope_stack.h"

namespace tenon::emit {

Scopes::Scopes(FunctionBuilder &function) : stack_(std::make_unique<Stack>(function)) {}

Scopes::~Scopes() = default;

ScopeDepth Scopes::depth() const {
  return ScopeDepth(stack_->top().depth);
}

bool Scopes::hasExitCleanups(ScopeDepth depth) const {
  for (const Scope *scope = stack_->top().nearestExitBeyondHints;
       scope && scope->depth > uint32_t(depth); scope = scope->outer->nearestExitBeyondHints)
    if (scope->cleanup->runsOnExit())
      return true;
  return false;
}

CleanupId Scopes::push(Cleanup cleanup) {
  return stack_->push(std::move(cleanup));
}

CleanupId Scopes::pushExtended(Cleanup cleanup) {
  const CleanupId pushed = stack_->push(std::move(cleanup));
  stack_->top().cleanup->isExtended = true;
  return pushed;
}

void Scopes::dismiss(CleanupId cleanup) {
  Stack &stack = *stack_;
  check(uint32_t(cleanup) < stack.cleanups_.size(), "a cleanup is dismissed in its own function");
  stack.cleanups_[uint32_t(cleanup)]->dismiss(stack.function_.builder.GetInsertBlock(),
                                              stack.region_, ++stack.clock_, stack.lastJump_);
  stack.noteChangeOfCleanup();
}

void Scopes::leave(ScopeDepth depth) {
  stack_->leave(depth, Stack::Fallthrough::JoinsJumps);
}

// Control that falls out shares no code with jumps, so the values still dominate what follows.
void Scopes::leaveWithValues(ScopeDepth depth) {
  stack_->leave(depth, Stack::Fallthrough::RunsOwnCopy);
}

void Scopes::leaveExpression(ScopeDepth depth) {
  stack_->leaveExpression(depth, nullptr);
}

void Scopes::leaveExpression(ScopeDepth depth, Cleanup undo) {
  stack_->leaveExpression(depth, &undo);
}

void Scopes::undoJumpsWith(Cleanup undo) {
  stack_->undoOfJumps_ = std::move(undo);
}

void Scopes::beginConditional() {
  stack_->region_ = new (stack_->regionStorage_.Allocate())
      Region{stack_->region_, stack_->function_.builder.GetInsertBlock()};
}

void Scopes::endConditional() {
  checked(stack_->region_, "a conditional region ends after it has begun").hasEnded = true;
  stack_->region_ = stack_->region_->outer;
}

Label Scopes::makeLabel(const llvm::Twine &name) {
  return stack_->jumps_.makeLabel(name, &stack_->top());
}

Label Scopes::makeForwardLabel(const llvm::Twine &name) {
  return stack_->jumps_.makeLabel(name, nullptr);
}

llvm::BasicBlock *Scopes::blockOf(Label label) const {
  return stack_->jumps_.blockOf(label);
}

void Scopes::place(Label label) {
  stack_->jumps_.place(label, stack_->top());
  stack_->function_.enter(blockOf(label));
}

void Scopes::placeIfUsed(Label label) {
  stack_->jumps_.place(label, stack_->top());
  llvm::BasicBlock *block = blockOf(label);
  if (block->use_empty())
    stack_->jumps_.retire(label);
  stack_->function_.enterIfUsed(block);
}

void Scopes::jump(Label label) {
  stack_->jump(label);
}

llvm::CallBase *Scopes::call(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value *> arguments,
                             bool mayThrow) {
  return stack_->call(callee, arguments, mayThrow);
}

bool Scopes::isInFunclet() const {
  return stack_->funclet() != nullptr;
}

void Scopes::finish() {
  check(!stack_->region_, "every conditional region ends within its function");
  leave(ScopeDepth{});
  stack_->finishUnwinding();
}

} // namespace tenon::emit

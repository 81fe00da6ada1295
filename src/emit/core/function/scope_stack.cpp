// Pushing and popping scopes.
#include "emit/core/function/scope_stack.h"

#include "base/check.h"

#include "llvm/Support/SaveAndRestore.h"

namespace tenon::emit {

Scopes::Stack::Stack(FunctionBuilder &function)
    : function_(function), scopes_{&root_}, jumps_(function) {
  const UnwindRules &rules = function.module.get<UnwindRules>();
  personality_ = rules.personality;
  usesFunclets_ = rules.usesFunclets;
  isAsynchronous_ = rules.isAsynchronous;
}

Scope &Scopes::Stack::open(Scope::Kind kind) {
  Scope &outer = top();
  Scope &scope = *new (scopeStorage_.Allocate()) Scope;
  scope.kind = kind;
  scope.terminates = outer.terminates;
  scope.seesFaults = outer.seesFaults;
  scope.depth = scopes_.size();
  scope.outer = &outer;
  scope.funclet = outer.funclet;
  scope.nearestExit = outer.nearestExit;
  scope.nearestExitBeyondHints = outer.nearestExitBeyondHints;
  scope.nearestUnwind = outer.nearestUnwind;
  scopes_.push_back(&scope);
  return scope;
}

Scope &Scopes::Stack::open(PushedCleanup &cleanup) {
  Scope &scope = open(Scope::Kind::Cleanup);
  scope.cleanup = &cleanup;
  const RunsOn runsOn = cleanup.runsOn();
  if (runsOn != RunsOn::Unwind)
    scope.nearestExit = &scope;
  // Hints never run while unwinding, so the calls around them can share a pad.
  if (runsOn == RunsOn::Hint) {
    scope.isCheapToExit = true;
    return scope;
  }
  if (runsOn != RunsOn::Unwind)
    scope.nearestExitBeyondHints = &scope;
  // [except.terminate] leaves it open whether the stack is unwound before the program ends.
  if (runsOn != RunsOn::Exit && !scope.terminates)
    scope.nearestUnwind = &scope;
  return scope;
}

CleanupId Scopes::Stack::push(Cleanup cleanup) {
  check(bool(cleanup.action), "a cleanup has code to emit");
  auto *pushed = new (cleanupStorage_.Allocate())
      PushedCleanup(std::move(cleanup), function_.builder.GetInsertBlock(), region_, ++clock_);
  open(*pushed);
  cleanups_.push_back(pushed);
  if (pushed->runsOn() != RunsOn::Hint)
    noteChangeOfCleanup();
  return CleanupId(cleanups_.size() - 1);
}

void Scopes::Stack::jump(Label label) {
  if (function_.isReachable() && !function_.builder.GetInsertBlock()->getTerminator() &&
      jumps_.jump(label, scopes_))
    lastJump_ = ++clock_;
  function_.endBlock();
}

void Scopes::Stack::emitExitCode(PushedCleanup &cleanup, Cleanup *undo) {
  if (!undo || !undo->action || hasUndo_ || cleanup.runsOn() == RunsOn::Hint) {
    cleanup.emit(function_, PushedCleanup::Path::Exit);
    return;
  }
  const llvm::SaveAndRestore covered(hasUndo_, true);
  const ScopeDepth outside{top().depth};
  push({RunsOn::Unwind, undo->operands,
        [undo](auto operands, bool unwinding) { undo->action(operands, unwinding); }});
  cleanup.emit(function_, PushedCleanup::Path::Exit);
  leave(outside, Fallthrough::RunsOwnCopy);
}

Scope &Scopes::Stack::pop(Fallthrough fallthrough, Cleanup *undo) {
  Scope &scope = *scopes_.pop_back_val();
  scope.isOnStack = false;
  if (scope.next)
    scope.next->lastUnwind = std::max(scope.next->lastUnwind, scope.lastUnwind);

  PushedCleanup *cleanup = scope.cleanup;
  if (cleanup)
    cleanup->prepare(function_, scope.lastUnwind);
  noteFaultTarget();
  if (cleanup && cleanup->runsOnExit()) {
    const bool runsHere =
        fallthrough != Fallthrough::Skips && function_.isReachable() && !cleanup->isDismissed();
    jumps_.leave(
        scope,
        [&](Jumps::Leaver leaver) {
          emitExitCode(*cleanup, leaver == Jumps::Leaver::Jump ? &undoOfJumps_ : undo);
        },
        runsHere ? Jumps::FallingOut::RunsExit : Jumps::FallingOut::SkipsExit);
  } else {
    jumps_.leave(scope, nullptr, Jumps::FallingOut::SkipsExit);
  }
  check(&top() == scope.outer, "a cleanup's code pops what it pushes, and no more");
  if (scope.unwindBlock && scope.kind != Scope::Kind::Try)
    emitUnwindCode(scope);
  return scope;
}

void Scopes::Stack::leave(ScopeDepth depth, Fallthrough fallthrough, Cleanup *undo) {
  if (top().depth <= uint32_t(depth))
    return;
  if (function_.builder.GetInsertBlock()->getTerminator())
    function_.endBlock();
  std::optional<Label> after;
  while (top().depth > uint32_t(depth)) {
    Scope &scope = top();
    check(scope.kind != Scope::Kind::Try, "a try scope is popped by the emitter of its handlers");
    if (fallthrough == Fallthrough::JoinsJumps && function_.isReachable() && !after &&
        !scope.isCheapToExit && Jumps::isLeftByJumps(scope) && scope.cleanup->runsOnExit()) {
      after = jumps_.makeLabel("cleanup.after", nullptr);
      jump(*after);
    }
    pop(fallthrough, undo);
  }
  if (after) {
    jumps_.place(*after, top());
    function_.enter(jumps_.blockOf(*after));
  }
}

void Scopes::Stack::leaveExpression(ScopeDepth depth, Cleanup *undo) {
  if (top().depth <= uint32_t(depth))
    return;
  const auto isExtended = [](const Scope *scope) {
    return scope->cleanup && scope->cleanup->isExtended;
  };
  const auto firstTemporary = [&] {
    return std::find_if_not(scopes_.begin() + uint32_t(depth) + 1, scopes_.end(), isExtended);
  };
  if (std::any_of(firstTemporary(), scopes_.end(), isExtended))
    raiseTemporariesAboveExtended(firstTemporary() - scopes_.begin());
  leave(ScopeDepth(firstTemporary() - scopes_.begin() - 1), Fallthrough::RunsOwnCopy, undo);
}

/// Reorders the cleanups from `first` up, so that those that end with the full-expression can be
/// popped, and a destructor that throws among them still destroys the extended ones.
void Scopes::Stack::raiseTemporariesAboveExtended(size_t first) {
  llvm::SmallVector<PushedCleanup *, 8> cleanups;
  for (const Scope *scope : llvm::drop_begin(scopes_, first))
    if (scope->cleanup && !scope->cleanup->isDismissed())
      cleanups.push_back(scope->cleanup);
  leave(ScopeDepth(first - 1), Fallthrough::Skips);
  for (const bool isExtended : {true, false})
    for (PushedCleanup *cleanup : cleanups)
      if (cleanup->isExtended == isExtended)
        open(*cleanup);
  noteFaultTarget();
}

} // namespace tenon::emit

// Calls that may unwind, and the scopes that they unwind through.
#include "base/check.h"
#include "emit/core/function/scope_stack.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Intrinsics.h"

namespace tenon::emit {

Unwinder &Scopes::Stack::unwinder() {
  if (!unwinder_)
    unwinder_ = usesFunclets_ ? makeFuncletUnwinder(function_) : makeLandingPadUnwinder(function_);
  return *unwinder_;
}

void Scopes::Stack::pushTry(llvm::ArrayRef<llvm::Constant *> types) {
  Scope &scope = open(Scope::Kind::Try);
  scope.types.assign(types.begin(), types.end());
  scope.nearestUnwind = &scope;
  scope.terminates = false;
  noteFaultTarget();
}

llvm::SmallVector<llvm::BasicBlock *, 2> Scopes::Stack::popTry() {
  check(top().kind == Scope::Kind::Try, "the scopes within a try block end before it does");
  Scope &scope = pop(Fallthrough::RunsOwnCopy);
  llvm::SmallVector<llvm::BasicBlock *, 2> entries;
  if (!scope.unwindBlock)
    return entries;
  entries.resize(scope.types.size());
  for (llvm::BasicBlock *&entry : entries)
    entry = function_.makeBlock("catch");
  const Detour detour(function_);
  detour.moveTo(scope.unwindBlock);
  unwinder().emitDispatch(scope, entries);
  return entries;
}

void Scopes::Stack::pushTerminate() {
  Scope &scope = open(Scope::Kind::Terminate);
  scope.nearestUnwind = &scope;
  scope.passesFaults = isAsynchronous_;
  scope.terminates = !scope.passesFaults;
}

void Scopes::Stack::pushFilter(llvm::ArrayRef<llvm::Constant *> types) {
  Scope &scope = open(Scope::Kind::Filter);
  scope.types.assign(types.begin(), types.end());
  scope.nearestUnwind = &scope;
}

llvm::CatchPadInst *Scopes::Stack::makeCatchPad(llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::BasicBlock *dispatch = function_.builder.GetInsertBlock()->getSinglePredecessor();
  check(dispatch && llvm::isa_and_nonnull<llvm::CatchSwitchInst>(dispatch->getTerminator()),
        "a handler is entered only from its dispatch");
  return function_.builder.CreateCatchPad(dispatch->getTerminator(), arguments);
}

void Scopes::Stack::pushCatchFunclet(llvm::CatchPadInst *pad) {
  push({RunsOn::Exit, {}, [this, pad](llvm::ArrayRef<llvm::Value *>, bool) {
          llvm::BasicBlock *after = function_.makeBlock("caught");
          function_.builder.CreateCatchRet(pad, after);
          function_.enter(after);
        }});
  top().funclet = pad;
  top().isCheapToExit = true;
  noteFaultTarget();
}

void Scopes::Stack::useFaultPersonality(llvm::StringRef personality) {
  personality_ = personality;
  usesFunclets_ = true;
  // Its tables have no handler for C++ exceptions alone.
  for (Scope *scope : scopes_)
    scope->passesFaults = false;
}

void Scopes::Stack::catchFaults() {
  check(top().kind == Scope::Kind::Try, "only a try scope catches faults");
  top().seesFaults = true;
  noteFaultTarget();
}

void Scopes::Stack::pushFinally(Cleanup cleanup) {
  push(std::move(cleanup));
  top().nearestUnwind = &top();
  top().seesFaults = true;
  noteFaultTarget();
}

uint32_t Scopes::Stack::escape(llvm::AllocaInst *slot) {
  check(slot->getFunction() == &function_.ir, "a function lets only its own slots escape");
  return escaped_.try_emplace(slot, escaped_.size()).first->second;
}

/// The first scope from `scope` outwards that an exception thrown now has to visit.
Scope *Scopes::Stack::unwindTargetFrom(Scope &scope) {
  Scope *target = scope.nearestUnwind;
  while (target && target->cleanup && target->cleanup->isDismissed())
    target = target->outer->nearestUnwind;
  for (Scope *from = &scope; from->nearestUnwind != target;)
    from = std::exchange(from->nearestUnwind, target)->outer;
  return target;
}

llvm::BasicBlock *Scopes::Stack::unwindDestination() {
  Scope *first = canUnwind() && function_.isReachable() ? unwindTargetFrom(top()) : nullptr;
  return first ? padOfChain(*first) : nullptr;
}

llvm::BasicBlock *Scopes::Stack::padOfChain(Scope &first) {
  // The chain is fixed now, since a cleanup further out may be dismissed before these are popped.
  ++clock_;
  llvm::SmallVector<Scope *, 8> linked;
  for (Scope *scope = &first; scope && scope->lastUnwind == 0; scope = scope->next) {
    scope->lastUnwind = clock_;
    if (scope->kind != Scope::Kind::Terminate || scope->passesFaults)
      scope->next = unwindTargetFrom(*scope->outer);
    linked.push_back(scope);
  }
  for (Scope *scope : llvm::reverse(linked))
    scope->nextHandler =
        scope->next && scope->next->cleanup ? scope->next->nextHandler : scope->next;
  first.lastUnwind = clock_;
  return unwinder().padFor(first);
}

void Scopes::Stack::emitUnwindCode(Scope &scope) {
  const Detour detour(function_);
  detour.moveTo(scope.unwindBlock);
  if (!scope.cleanup) {
    unwinder().emitBarrier(scope);
    return;
  }
  unwinder().emitCleanup(scope, [&](llvm::Instruction *funclet) {
    // A second exception ends the program. Microsoft's C++ runtime sees to that itself, while
    // structured handling lets the new exception replace the old.
    if (funclet) {
      Scope &inside = open(Scope::Kind::Plain);
      inside.funclet = funclet;
      inside.terminates = true;
      inside.nearestUnwind = scope.seesFaults ? scope.next : nullptr;
      noteFaultTarget();
    } else {
      pushTerminate();
    }
    const ScopeDepth outside{top().depth - 1};
    scope.cleanup->emit(function_, PushedCleanup::Path::Unwind);
    leave(outside, Fallthrough::RunsOwnCopy);
  });
}

llvm::CallBase *Scopes::Stack::call(llvm::FunctionCallee callee,
                                    llvm::ArrayRef<llvm::Value *> arguments, bool mayThrow) {
  const llvm::FunctionType *type = callee.getFunctionType();
  check(type->isVarArg() ? arguments.size() >= type->getNumParams()
                         : arguments.size() == type->getNumParams(),
        "a call has as many arguments as its type");
  llvm::IRBuilder<> &builder = function_.builder;
  const auto *direct = llvm::dyn_cast<llvm::Function>(callee.getCallee());
  const bool isDeclaredNothrow = direct && direct->doesNotThrow();
  const bool isInPlace =
      (direct && direct->isIntrinsic()) || llvm::isa<llvm::InlineAsm>(callee.getCallee());

  llvm::SmallVector<llvm::OperandBundleDef, 1> bundles;
  if (funclet() && !(isInPlace && isDeclaredNothrow))
    bundles.emplace_back("funclet", funclet());

  llvm::BasicBlock *pad = mayThrow && !isDeclaredNothrow ? unwindDestination() : nullptr;
  if (!pad) {
    llvm::CallInst *plain = builder.CreateCall(callee, arguments, bundles);
    if (!mayThrow && !isDeclaredNothrow)
      plain->setDoesNotThrow();
    return plain;
  }
  function_.checkAtEndOfBlock();
  llvm::BasicBlock *next = function_.makeBlock();
  llvm::InvokeInst *invoke = builder.CreateInvoke(callee, next, pad, arguments, bundles);
  next->insertInto(&function_.ir, invoke->getParent()->getNextNode());
  builder.SetInsertPoint(next);
  return invoke;
}

void Scopes::Stack::finishUnwinding() {
  if (!escaped_.empty())
    llvm::IRBuilder<>(function_.entryPoint())
        .CreateCall(llvm::Intrinsic::getOrInsertDeclaration(&function_.module.ir,
                                                            llvm::Intrinsic::localescape),
                    llvm::to_vector(escaped_.keys()));
  if (!unwinder_)
    return;
  auto *type = llvm::FunctionType::get(function_.builder.getInt32Ty(), /*isVarArg=*/true);
  function_.ir.setPersonalityFn(llvm::cast<llvm::Constant>(
      function_.module.ir.getOrInsertFunction(personality_, type).getCallee()));
}

} // namespace tenon::emit

// Unwinding with funclets, as on Windows.
#include "emit/core/function/unwinder.h"

namespace tenon::emit {
namespace {

/// Each scope is a pad of its own, which names the funclet it is nested in and the pad that
/// follows.
class Funclets final : public Unwinder {
public:
  explicit Funclets(FunctionBuilder &function) : function_(function), builder_(function.builder) {}

  llvm::BasicBlock *padFor(Scope &scope) override {
    if (!scope.unwindBlock)
      scope.unwindBlock = function_.makeBlock("unwind");
    return scope.unwindBlock;
  }

  void emitCleanup(Scope &scope, llvm::function_ref<void(llvm::Instruction *)> emitCode) override {
    llvm::CleanupPadInst *pad = builder_.CreateCleanupPad(parentOf(scope));
    emitCode(pad);
    if (function_.isReachable())
      builder_.CreateCleanupRet(pad, padAfter(scope));
  }

  void emitDispatch(Scope &scope, llvm::ArrayRef<llvm::BasicBlock *> entries) override {
    llvm::CatchSwitchInst *dispatch =
        builder_.CreateCatchSwitch(parentOf(scope), padAfter(scope), entries.size());
    for (llvm::BasicBlock *entry : entries)
      dispatch->addHandler(entry);
  }

  /// Funclet personalities have no filters, so this is a terminate scope.
  void emitBarrier(Scope &scope) override {
    if (scope.passesFaults)
      return emitBarrierThatPassesFaults(scope);
    llvm::Value *pad = builder_.CreateCleanupPad(parentOf(scope));
    const llvm::FunctionCallee terminate =
        function_.module.get<UnwindRules>().terminate(function_.module);
    builder_.CreateCall(terminate, {}, llvm::OperandBundleDef("funclet", pad))->setDoesNotReturn();
    builder_.CreateUnreachable();
  }

  llvm::Value *exception() override { return nullptr; }
  llvm::SmallVector<Address, 2> state() override { return {}; }
  llvm::BasicBlock *continuation(Scope *) override { return nullptr; }

private:
  void emitBarrierThatPassesFaults(Scope &scope) {
    llvm::BasicBlock *entry = function_.makeBlock("terminate");
    emitDispatch(scope, entry);
    llvm::Value *dispatch = builder_.GetInsertBlock()->getTerminator();
    function_.enter(entry);
    llvm::Value *null = llvm::ConstantPointerNull::get(builder_.getPtrTy());
    llvm::Value *pad = builder_.CreateCatchPad(
        dispatch, {null, builder_.getInt32(catchesCxxExceptionsOnly), null});
    const llvm::OperandBundleDef funclet("funclet", pad);
    const llvm::FunctionCallee terminate =
        function_.module.get<UnwindRules>().terminateUnlessFault(function_.module);
    if (llvm::BasicBlock *next = padAfter(scope)) {
      llvm::BasicBlock *never = function_.makeBlock();
      builder_.CreateInvoke(terminate, never, next, {}, funclet);
      function_.enter(never);
    } else {
      builder_.CreateCall(terminate, {}, funclet);
    }
    builder_.CreateUnreachable();
  }

  llvm::Value *parentOf(const Scope &scope) const {
    if (scope.funclet)
      return scope.funclet;
    return llvm::ConstantTokenNone::get(builder_.getContext());
  }

  llvm::BasicBlock *padAfter(const Scope &scope) {
    return scope.next ? padFor(*scope.next) : nullptr;
  }

  FunctionBuilder &function_;
  llvm::IRBuilder<> &builder_;
};

} // namespace

std::unique_ptr<Unwinder> makeFuncletUnwinder(FunctionBuilder &function) {
  return std::make_unique<Funclets>(function);
}

} // namespace tenon::emit

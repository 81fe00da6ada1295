// A coroutine in the form that LLVM's passes split into a ramp, a resume and a destroy function.
#include "emit/core/coroutine.h"

#include "emit/core/scopes/stack.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Intrinsics.h"

namespace tenon::emit {

Coroutine::Coroutine(FunctionBuilder &function, llvm::Align frameAlignment)
    : function_(function), builder_(function.builder), outside_(function.scopes().depth()),
      suspended_(function.makeBlock("coro.suspended")) {
  function.ir.setPresplitCoroutine();
  llvm::Value *null = llvm::ConstantPointerNull::get(builder_.getPtrTy());
  id_ = builder_.CreateIntrinsic(llvm::Intrinsic::coro_id,
                                 {builder_.getInt32(frameAlignment.value()), null, null, null});
}

llvm::Instruction *Coroutine::lastSlot() const {
  llvm::Instruction *last = nullptr;
  for (llvm::Instruction &instruction : function_.ir.getEntryBlock()) {
    if (!llvm::isa<llvm::AllocaInst>(instruction))
      break;
    last = &instruction;
  }
  return last;
}

void Coroutine::keepOffFrame(llvm::Instruction *after) {
  llvm::Instruction *slot = after ? after->getNextNode() : &function_.ir.getEntryBlock().front();
  for (; llvm::isa<llvm::AllocaInst>(slot); slot = slot->getNextNode())
    slot->setMetadata(llvm::LLVMContext::MD_coro_outside_frame,
                      llvm::MDNode::get(builder_.getContext(), {}));
}

void Coroutine::offFrame(llvm::function_ref<void()> emitCode) {
  llvm::Instruction *last = lastSlot();
  emitCode();
  keepOffFrame(last);
}

llvm::Value *Coroutine::isInRamp() {
  return builder_.CreateIntrinsic(llvm::Intrinsic::coro_is_in_ramp, {});
}

void Coroutine::begin(llvm::function_ref<llvm::Value *()> allocate,
                      llvm::unique_function<void()> release) {
  llvm::BasicBlock *onHeap = function_.makeBlock("coro.allocate");
  llvm::BasicBlock *elided = function_.makeBlock("coro.elided");
  builder_.CreateCondBr(builder_.CreateIntrinsic(llvm::Intrinsic::coro_alloc, {id_}), onHeap,
                        elided);
  Merge memory(function_, "coro.begin");
  function_.enter(onHeap);
  memory.arrive(allocate());
  function_.enter(elided);
  memory.arrive(llvm::ConstantPointerNull::get(builder_.getPtrTy()));
  llvm::Value *storage = memory.finish();
  frame_ = builder_.CreateIntrinsic(llvm::Intrinsic::coro_begin, {id_, storage});
  keepOffFrame(nullptr);

  auto freeFrame = [this, release = std::move(release)](llvm::ArrayRef<llvm::Value *>,
                                                        bool) mutable {
    llvm::BasicBlock *free = function_.makeBlock("coro.free");
    llvm::BasicBlock *after = function_.makeBlock();
    llvm::Value *owned = builder_.CreateIntrinsic(llvm::Intrinsic::coro_free, {id_, frame_});
    builder_.CreateCondBr(builder_.CreateIsNotNull(owned), free, after);
    function_.enter(free);
    offFrame(release);
    function_.enter(after);
  };
  function_.scopes().push({RunsOn::ExitAndUnwind, {}, std::move(freeFrame)});
}

void Coroutine::setPromise(Address promise) {
  id_->setArgOperand(1, promise.pointer);
}

void Coroutine::emitEnd(bool unwinding) {
  llvm::SmallVector<llvm::OperandBundleDef, 1> bundles;
  if (llvm::Instruction *funclet = function_.scopes().stack().funclet())
    bundles.emplace_back("funclet", funclet);
  builder_.CreateCall(
      llvm::Intrinsic::getOrInsertDeclaration(&function_.module.ir, llvm::Intrinsic::coro_end),
      {llvm::ConstantPointerNull::get(builder_.getPtrTy()), builder_.getInt1(unwinding),
       llvm::ConstantTokenNone::get(builder_.getContext())},
      bundles);
}

void Coroutine::beginBody() {
  Scopes &scopes = function_.scopes();
  scopes.push({RunsOn::Unwind, {}, [this](llvm::ArrayRef<llvm::Value *>, bool) {
                 emitEnd(true);
                 // Under funclets, LLVM itself cuts the unwinding short outside the ramp.
                 llvm::BasicBlock *resume =
                     function_.scopes().stack().unwinder().continuation(nullptr);
                 if (!resume)
                   return;
                 llvm::BasicBlock *inRamp = function_.makeBlock("coro.ramp");
                 builder_.CreateCondBr(isInRamp(), inRamp, resume);
                 function_.enter(inRamp);
               }});
  destroy_ = scopes.makeLabel("coro.destroy");
}

void Coroutine::suspend(llvm::Value *awaiter, llvm::Function &decide, bool isFinal) {
  llvm::Type *result = decide.getReturnType();
  const llvm::Intrinsic::ID intrinsic =
      result->isVoidTy()      ? llvm::Intrinsic::coro_await_suspend_void
      : result->isPointerTy() ? llvm::Intrinsic::coro_await_suspend_handle
                              : llvm::Intrinsic::coro_await_suspend_bool;
  const bool mayThrow = llvm::any_of(llvm::instructions(decide),
                                     [](const llvm::Instruction &step) { return step.mayThrow(); });
  llvm::Value *saved = builder_.CreateIntrinsic(
      llvm::Intrinsic::coro_save, {llvm::ConstantPointerNull::get(builder_.getPtrTy())});
  llvm::Value *decision = function_.scopes().call(
      llvm::Intrinsic::getOrInsertDeclaration(&function_.module.ir, intrinsic),
      {awaiter, frame_, &decide}, mayThrow);

  llvm::BasicBlock *resumed = function_.makeBlock("coro.resumed");
  if (result->isIntegerTy()) {
    llvm::BasicBlock *suspend = function_.makeBlock("coro.suspend");
    builder_.CreateCondBr(decision, suspend, resumed);
    function_.enter(suspend);
  }
  llvm::BasicBlock *destroyed = function_.makeBlock("coro.destroyed");
  llvm::SwitchInst *outcome = builder_.CreateSwitch(
      builder_.CreateIntrinsic(llvm::Intrinsic::coro_suspend, {saved, builder_.getInt1(isFinal)}),
      suspended_, 2);
  outcome->addCase(builder_.getInt8(0), resumed);
  outcome->addCase(builder_.getInt8(1), destroyed);
  function_.enter(destroyed);
  function_.scopes().jump(destroy_);
  function_.enter(resumed);
}

void Coroutine::endBody() {
  function_.scopes().place(destroy_);
}

llvm::Value *Coroutine::end() {
  function_.scopes().leave(outside_);
  Merge hasSuspended(function_, "coro.end");
  hasSuspended.arrive(builder_.getFalse());
  function_.enter(suspended_);
  hasSuspended.arrive(builder_.getTrue());
  llvm::Value *result = hasSuspended.finish();
  emitEnd(false);
  return result;
}

} // namespace tenon::emit

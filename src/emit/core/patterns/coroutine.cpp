// A coroutine in the form that LLVM's passes split into a ramp, a resume and a destroy function.
#include "emit/core/patterns/coroutine.h"

#include "emit/core/function/scope_stack.h"
#include "emit/core/function/stack_slots.h"
#include "emit/core/patterns/heap_blocks.h"
#include "emit/core/patterns/idioms.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/MDBuilder.h"

namespace tenon::emit {

namespace {

/// Whether an exception has left the body, whose objects are then gone.
enum class Failure : uint8_t {
  None,
  /// The coroutine counts as suspended at its end, and destroying it runs the frame's cleanups.
  AfterResumption,
  /// The ramp is running those cleanups, so the result's destructor must not.
  InRamp,
};

} // namespace

Coroutine::Coroutine(FunctionBuilder &function, llvm::Align allocationAlignment)
    : function_(function), builder_(function.builder), allocationAlignment_(allocationAlignment),
      outside_(function.scopes().depth()), suspended_(function.makeBlock("coro.suspended")) {
  function.ir.setPresplitCoroutine();
  llvm::Value *null = llvm::ConstantPointerNull::get(builder_.getPtrTy());
  id_ = builder_.CreateIntrinsic(
      llvm::Intrinsic::coro_id, {builder_.getInt32(allocationAlignment.value()), null, null, null});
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
    keepOnStack({slot, llvm::Align()});
}

void Coroutine::offFrame(llvm::function_ref<void()> emitCode) {
  llvm::Instruction *last = lastSlot();
  emitCode();
  keepOffFrame(last);
}

llvm::Value *Coroutine::isInRamp() {
  return builder_.CreateIntrinsic(llvm::Intrinsic::coro_is_in_ramp, {});
}

/// Zero, or the frame's alignment if the allocation function does not give that. LLVM makes it a
/// constant once it has laid out the frame.
llvm::Value *Coroutine::alignmentSlack() {
  const ModuleBuilder &module = function_.module;
  llvm::Value *needed =
      builder_.CreateIntrinsic(llvm::Intrinsic::coro_align, {module.sizeType()}, {});
  return builder_.CreateSelect(
      builder_.CreateICmpUGT(needed, module.sizeConstant(allocationAlignment_.value())), needed,
      module.sizeConstant(0));
}

llvm::Value *Coroutine::allocationSize() {
  llvm::Value *size =
      builder_.CreateIntrinsic(llvm::Intrinsic::coro_size, {function_.module.sizeType()}, {});
  return builder_.CreateAdd(size, alignmentSlack());
}

/// A frame that had to be aligned keeps the address of its allocation just before it.
Address Coroutine::placeOfAllocation(llvm::Value *frame) {
  const llvm::DataLayout &layout = function_.module.ir.getDataLayout();
  return {displace(function_, frame, -int64_t{layout.getPointerSize()}),
          layout.getPointerABIAlignment(0)};
}

llvm::Value *Coroutine::alignFrameIn(llvm::Value *memory) {
  llvm::Value *slack = alignmentSlack();
  llvm::BasicBlock *moves = function_.makeBlock("coro.align");
  llvm::BasicBlock *stays = function_.makeBlock("coro.aligned");
  builder_.CreateCondBr(builder_.CreateIsNull(slack), stays, moves);
  Merge frame(function_);
  function_.enter(moves);
  llvm::Value *moved =
      builder_.CreateIntrinsic(memory->getType(), llvm::Intrinsic::ptrmask,
                               {builder_.CreatePtrAdd(memory, slack), builder_.CreateNeg(slack)});
  placeOfAllocation(moved).store(builder_, memory);
  frame.arrive(moved);
  function_.enter(stays);
  frame.arrive(memory);
  return frame.finish();
}

void Coroutine::freeFrame(llvm::unique_function<void()> &release) {
  if (extraBlocks_)
    freeExtraBlocks();
  llvm::Value *owned = builder_.CreateIntrinsic(llvm::Intrinsic::coro_free, {id_, frame_});
  emitIfSet(function_, owned, [&] {
    llvm::BasicBlock *moved = function_.makeBlock("coro.moved");
    llvm::BasicBlock *stayed = function_.makeBlock("coro.stayed");
    builder_.CreateCondBr(builder_.CreateIsNull(alignmentSlack()), stayed, moved);
    Merge allocation(function_, "coro.free");
    function_.enter(moved);
    allocation.arrive(placeOfAllocation(owned).load(builder_, owned->getType()));
    function_.enter(stayed);
    allocation.arrive(owned);
    allocation_ = allocation.finish();
    offFrame(release);
    allocation_ = nullptr;
  });
}

void Coroutine::begin(llvm::function_ref<llvm::Value *()> allocate,
                      llvm::unique_function<void()> release) {
  llvm::BasicBlock *onHeap = function_.makeBlock("coro.allocate");
  llvm::BasicBlock *elided = function_.makeBlock("coro.elided");
  builder_.CreateCondBr(builder_.CreateIntrinsic(llvm::Intrinsic::coro_alloc, {id_}), onHeap,
                        elided);
  Merge memory(function_, "coro.begin");
  function_.enter(onHeap);
  memory.arrive(alignFrameIn(allocate()));
  function_.enter(elided);
  memory.arrive(llvm::ConstantPointerNull::get(builder_.getPtrTy()));
  llvm::Value *storage = memory.finish();
  frame_ = builder_.CreateIntrinsic(llvm::Intrinsic::coro_begin, {id_, storage});
  keepOffFrame(nullptr);

  function_.scopes().push(
      {RunsOn::ExitAndUnwind, {}, [this, release = std::move(release)](auto, bool) mutable {
         freeFrame(release);
       }});
}

Address Coroutine::allocateWithFrame(llvm::Value *size, llvm::Align alignment) {
  ModuleBuilder &module = function_.module;
  llvm::PointerType *pointer = module.pointerType();
  if (!extraBlocks_) {
    extraBlocks_ = function_.allocate(pointer, "coro.blocks");
    llvm::IRBuilder<> atStart(frame_->getNextNode());
    extraBlocks_.store(atStart, llvm::ConstantPointerNull::get(pointer), /*isVolatile=*/true);
  }
  const auto [block, object] =
      allocateHeapBlock(function_, size, alignment, module.ir.getDataLayout().getPointerSize());
  builder_.CreateStore(extraBlocks_.load(builder_, pointer, /*isVolatile=*/true), block);
  extraBlocks_.store(builder_, block, /*isVolatile=*/true);
  return object;
}

void Coroutine::freeExtraBlocks() {
  llvm::PointerType *pointer = function_.module.pointerType();
  llvm::BasicBlock *next = function_.makeBlock("coro.block");
  function_.enter(next);
  llvm::Value *block = extraBlocks_.load(builder_, pointer, /*isVolatile=*/true);
  emitIfSet(function_, block, [&] {
    extraBlocks_.store(builder_, builder_.CreateLoad(pointer, block), /*isVolatile=*/true);
    freeHeapBlock(function_, block);
    function_.branch(next);
  });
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

// LLVM sees no path from an exception to a later destruction. So whatever that reads must be in
// memory that the optimiser cannot reason about: the flag is volatile, and the objects escape.
void Coroutine::allowDestructionAfterFailure(llvm::ArrayRef<Address> objects) {
  failure_ = function_.allocate(builder_.getInt8Ty(), "coro.failure");
  failure_.store(builder_, builder_.getInt8(uint8_t(Failure::None)), /*isVolatile=*/true);
  for (const Address object : objects) {
    const Address sink = function_.allocate(object.pointer->getType());
    keepOnStack(sink);
    sink.store(builder_, object.pointer, /*isVolatile=*/true);
  }
}

llvm::Value *Coroutine::loadFailure() {
  return failure_.load(builder_, builder_.getInt8Ty(), /*isVolatile=*/true);
}

void Coroutine::leaveByException() {
  if (failure_)
    failure_.store(builder_,
                   builder_.CreateSelect(isInRamp(), builder_.getInt8(uint8_t(Failure::InRamp)),
                                         builder_.getInt8(uint8_t(Failure::AfterResumption))),
                   /*isVolatile=*/true);
  emitEnd(/*unwinding=*/true);
  // Under funclets, LLVM itself cuts the unwinding short outside the ramp.
  llvm::BasicBlock *resume = function_.scopes().stack().unwinder().continuation(nullptr);
  if (!resume)
    return;
  llvm::BasicBlock *inRamp = function_.makeBlock("coro.ramp");
  builder_.CreateCondBr(isInRamp(), inRamp, resume);
  function_.enter(inRamp);
}

Label Coroutine::beginBody() {
  Scopes &scopes = function_.scopes();
  scopes.push({RunsOn::Unwind, {}, [this](auto, bool) { leaveByException(); }});
  destroy_ = scopes.makeLabel("coro.destroy");
  const Label finalSuspension = scopes.makeLabel("coro.final");
  // This jump is never taken. It keeps the final suspension, which LLVM notes in the frame on a
  // failure; without it a coroutine that fails before it has suspended could not be destroyed.
  if (failure_) {
    llvm::BasicBlock *never = function_.makeBlock("coro.never");
    llvm::BasicBlock *start = function_.makeBlock("coro.start");
    builder_.CreateCondBr(builder_.CreateIsNotNull(loadFailure()), never, start,
                          llvm::MDBuilder(builder_.getContext()).createUnlikelyBranchWeights());
    function_.enter(never);
    scopes.jump(finalSuspension);
    function_.enter(start);
  }
  return finalSuspension;
}

/// After a failure LLVM resumes the destruction at some suspension, whose cleanups have run.
void Coroutine::emitDestruction() {
  Scopes &scopes = function_.scopes();
  if (failure_) {
    llvm::BasicBlock *intact = function_.makeBlock("coro.intact");
    llvm::SwitchInst *failure = builder_.CreateSwitch(loadFailure(), intact, 2);
    failure->addCase(builder_.getInt8(uint8_t(Failure::AfterResumption)), scopes.blockOf(destroy_));
    failure->addCase(builder_.getInt8(uint8_t(Failure::InRamp)), suspended_);
    function_.enter(intact);
  }
  scopes.jump(destroy_);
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
  // Most coroutines are resumed. LLVM would take what follows for rare, and elide no frames there.
  if (!isFinal)
    outcome->setMetadata(llvm::LLVMContext::MD_prof,
                         llvm::MDBuilder(builder_.getContext()).createBranchWeights({1, 30, 1}));
  function_.enter(destroyed);
  emitDestruction();
  function_.enter(resumed);
}

void Coroutine::endBody() {
  function_.scopes().place(destroy_);
}

llvm::Value *Coroutine::end(Cleanup undo) {
  function_.scopes().leaveExpression(outside_, std::move(undo));
  Merge hasSuspended(function_, "coro.end");
  hasSuspended.arrive(builder_.getFalse());
  function_.enter(suspended_);
  hasSuspended.arrive(builder_.getTrue());
  llvm::Value *result = hasSuspended.finish();
  emitEnd(/*unwinding=*/false);
  return result;
}

} // namespace tenon::emit

// The scope stack as the emitters of try blocks see it.
#pragma once

#include "emit/core/function/jumps.h"
#include "emit/core/function/pushed_cleanup.h"
#include "emit/core/function/unwinder.h"

#include "llvm/ADT/MapVector.h"

namespace tenon::emit {

/// All that is pushed here is popped by Scopes::leave, except for try scopes.
class Scopes::Stack {
public:
  explicit Stack(FunctionBuilder &function);

  /// Catches `types`, in order. Null catches everything, and must be last.
  void pushTry(llvm::ArrayRef<llvm::Constant *> types);
  /// Pops the try scope on top. Returns a block for each handler, not yet in the function, or none
  /// if nothing in the scope can throw.
  llvm::SmallVector<llvm::BasicBlock *, 2> popTry();
  /// An exception that would leave this scope ends the program.
  void pushTerminate();
  /// Only exceptions of `types` may leave this scope. For landing pads.
  void pushFilter(llvm::ArrayRef<llvm::Constant *> types);

  /// Makes the catchpad of the handler whose block was just entered.
  llvm::CatchPadInst *makeCatchPad(llvm::ArrayRef<llvm::Value *> arguments);
  /// The code of this scope belongs to the funclet of `pad`; leaving it returns from there.
  void pushCatchFunclet(llvm::CatchPadInst *pad);

  /// Gives the function a personality under which hardware faults are exceptions.
  void useFaultPersonality(llvm::StringRef personality);
  /// Says that the try scope on top catches faults, of its own code and of any callee.
  void catchFaults();
  /// Pushes a cleanup that faults run too, and whose own exceptions go on outwards.
  void pushFinally(Cleanup cleanup);

  /// Lets outlined handlers reach a stack slot. Returns its index for llvm.localrecover.
  uint32_t escape(llvm::AllocaInst *slot);

  /// Whether calls in this function can unwind at all.
  bool canUnwind() const { return !personality_.empty(); }
  /// The funclet that the current code belongs to, or null.
  llvm::Instruction *funclet() const { return top().funclet; }
  Unwinder &unwinder();
  /// Takes up unwinding that a cleanup just inside the current scope has jumped out of, and ends
  /// the block. For landing pads.
  void continueUnwinding() { function_.branch(unwinder().continuation(unwindTargetFrom(top()))); }
  /// Leads each fault to its scope. Every block must have its terminator, and none be deleted yet.
  void finishFaults();

private:
  friend Scopes;

  /// What control that falls out of a scope does about its cleanup.
  enum class Fallthrough : uint8_t { Skips, RunsOwnCopy, JoinsJumps };

  Scope &top() const { return *scopes_.back(); }
  Scope &open(Scope::Kind kind);
  Scope &open(PushedCleanup &cleanup);
  CleanupId push(Cleanup cleanup);
  void jump(Label label);
  /// `undo`, if given, runs first when a cleanup throws as control falls out.
  void leave(ScopeDepth depth, Fallthrough fallthrough, Cleanup *undo = nullptr);
  void leaveExpression(ScopeDepth depth, Cleanup *undo);
  void raiseTemporariesAboveExtended(size_t first);
  Scope &pop(Fallthrough fallthrough, Cleanup *undo = nullptr);
  void emitExitCode(PushedCleanup &cleanup, Cleanup *undo);

  Scope *unwindTargetFrom(Scope &scope);
  llvm::BasicBlock *padOfChain(Scope &first);
  llvm::BasicBlock *unwindDestination();
  void emitUnwindCode(Scope &scope);
  llvm::CallBase *call(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value *> arguments,
                       bool mayThrow);
  void finishUnwinding();

  /// The first scope that a fault here has to visit, or null.
  Scope *faultTarget();
  /// Follows each change to the stack that can change that scope, or what it must know.
  void noteFaultTarget();
  /// The same after a cleanup has been pushed or dismissed.
  void noteChangeOfCleanup();

  FunctionBuilder &function_;
  Scope root_;
  llvm::SmallVector<Scope *, 16> scopes_;
  llvm::SmallVector<PushedCleanup *, 16> cleanups_;
  Region *region_ = nullptr;
  Jumps jumps_;
  Cleanup undoOfJumps_;
  /// An undo is on the stack, and covers whatever the exit code above it does.
  bool hasUndo_ = false;
  /// Orders pushes, jumps, calls and dismissals.
  uint64_t clock_ = 0;
  uint64_t lastJump_ = 0;

  llvm::StringRef personality_;
  bool usesFunclets_;
  std::unique_ptr<Unwinder> unwinder_;
  /// Faults unwind through every scope, and not only through those of `__try`.
  bool isAsynchronous_;
  struct FaultSite {
    llvm::BasicBlock *pad;
    llvm::Instruction *funclet;
  };
  llvm::SmallVector<FaultSite, 0> faultSites_;
  llvm::MapVector<llvm::Value *, uint32_t> escaped_;

  llvm::SpecificBumpPtrAllocator<Scope> scopeStorage_;
  llvm::SpecificBumpPtrAllocator<PushedCleanup> cleanupStorage_;
  llvm::SpecificBumpPtrAllocator<Region> regionStorage_;
};

} // namespace tenon::emit

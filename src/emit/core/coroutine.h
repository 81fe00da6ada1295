// A coroutine in the form that LLVM's passes split into a ramp, a resume and a destroy function.
#pragma once

#include "emit/core/scopes.h"

namespace tenon::emit {

/// The steps come in the order in which they are declared.
class Coroutine {
public:
  /// `frameAlignment` is what the allocation function guarantees.
  Coroutine(FunctionBuilder &function, llvm::Align frameAlignment);

  /// Makes the frame. `allocate` is skipped at run time where the caller provides the memory, and
  /// `release` becomes a cleanup. The slots made so far, such as those of the parameters and the
  /// result, stay on the ramp's stack.
  void begin(llvm::function_ref<llvm::Value *()> allocate, llvm::unique_function<void()> release);
  void setPromise(Address promise);
  /// The cleanups pushed since `begin` belong to the frame. An exception runs them only if it
  /// leaves the ramp; afterwards it leaves the coroutine suspended at its end.
  void beginBody();

  /// The function that decides what follows a suspension is `R (ptr awaiter, ptr frame)`, where R
  /// is void, an i1 that is false to go on at once, or the frame to resume next. It is kept apart
  /// because another thread may own the frame while it runs. Continues where it resumes.
  void suspend(llvm::Value *awaiter, llvm::Function &decide, bool isFinal);

  /// Control arrives here to destroy the frame: from the end of the body, or from a suspension.
  void endBody();
  /// Destroys the frame, and joins the paths that suspend. Only the ramp goes on from here. Returns
  /// an i1 that is true if it has suspended.
  llvm::Value *end();

  /// Keeps the slots that `emitCode` makes out of the frame, for code that may outlive it.
  void offFrame(llvm::function_ref<void()> emitCode);
  /// An i1 that is true until the coroutine is first resumed.
  llvm::Value *isInRamp();

  llvm::CallInst *id() const { return id_; }
  llvm::Value *frame() const { return frame_; }

private:
  llvm::Instruction *lastSlot() const;
  void keepOffFrame(llvm::Instruction *after);
  void emitEnd(bool unwinding);

  FunctionBuilder &function_;
  llvm::IRBuilder<> &builder_;
  llvm::CallInst *id_;
  llvm::Value *frame_ = nullptr;
  ScopeDepth outside_;
  Label destroy_{};
  llvm::BasicBlock *suspended_;
};

} // namespace tenon::emit

// One entry of the scope stack.
#pragma once

#include "emit/core/function/scopes.h"

namespace tenon::emit {

class PushedCleanup;
struct Route;

/// Scopes form a tree, which outlives their time on the stack. Each links to the nearest scope of
/// every sort that a query needs, itself included, so no query walks the stack.
struct Scope {
  enum class Kind : uint8_t {
    Plain,
    Cleanup,
    /// Catches `types`; a null type catches everything.
    Try,
    /// Lets only `types` pass.
    Filter,
    Terminate,
  };

  Kind kind = Kind::Plain;
  bool isOnStack = true;
  /// Its exit code is so small that each destination may have a copy.
  bool isCheapToExit = false;
  /// An exception from here ends the program, so cleanups need not run for it.
  bool terminates = false;
  /// Inside `__try`, where a fault is an exception.
  bool seesFaults = false;
  /// A terminate scope that stops only C++ exceptions.
  bool passesFaults = false;
  uint32_t depth = 0;
  Scope *outer = nullptr;
  PushedCleanup *cleanup = nullptr;
  llvm::SmallVector<llvm::Constant *, 0> types;
  /// The funclet that code in this scope belongs to, or null.
  llvm::Instruction *funclet = nullptr;

  Scope *nearestExit = nullptr;
  Scope *nearestExitBeyondHints = nullptr;
  Scope *nearestUnwind = nullptr;

  /// Jumps that will run this scope's exit code, unless their label turns up inside it.
  llvm::SmallVector<Route *, 0> routes;
  /// Labels that jumps have reached once they are out of this scope.
  llvm::SmallVector<Label, 0> labelsOutside;

  /// When a call last unwound to or through this scope; 0 if none has. The members below are set
  /// by the first such call.
  uint64_t lastUnwind = 0;
  /// Where unwinding goes on; null for the caller.
  Scope *next = nullptr;
  /// The first scope after this one, along `next`, that is no cleanup.
  Scope *nextHandler = nullptr;
  /// The scope's own part in unwinding. It is filled when the scope is popped.
  llvm::BasicBlock *unwindBlock = nullptr;
  llvm::BasicBlock *landingPad = nullptr;
};

/// Emits code out of line while it lives. That code must end with a terminator.
class Detour {
public:
  explicit Detour(FunctionBuilder &function)
      : function_(function),
        resume_(function.isReachable() ? function.builder.GetInsertBlock() : nullptr) {}
  Detour(const Detour &) = delete;
  Detour &operator=(const Detour &) = delete;
  ~Detour() noexcept(false) {
    if (isUnwindingFromCheck)
      return;
    function_.endBlock();
    if (resume_)
      function_.builder.SetInsertPoint(resume_);
  }

  void moveTo(llvm::BasicBlock *block) const {
    if (!block->getParent())
      block->insertInto(&function_.ir);
    function_.builder.SetInsertPoint(block);
  }

private:
  FunctionBuilder &function_;
  llvm::BasicBlock *resume_;
};

} // namespace tenon::emit

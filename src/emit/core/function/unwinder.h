// The two ways in which LLVM expresses unwinding: landing pads and funclets.
#pragma once

#include "emit/core/function/scope.h"

namespace tenon::emit {

/// In a handler for everything under Microsoft's runtime, this flag lets faults pass.
inline constexpr uint32_t catchesCxxExceptionsOnly = 0x40;

/// How a module's functions unwind: a part of ModuleBuilder, set by the language's runtime.
struct UnwindRules {
  bool usesFunclets = false;
  /// Hardware faults unwind as exceptions do, as under Microsoft's /EHa.
  bool isAsynchronous = false;
  /// Empty if calls do not unwind.
  llvm::StringRef personality;
  /// Ends the program when an exception goes where it must not. It may take the exception.
  llvm::FunctionCallee (*terminate)(ModuleBuilder &) = nullptr;
  /// The same from a handler, except that it raises a hardware fault again.
  llvm::FunctionCallee (*terminateUnlessFault)(ModuleBuilder &) = nullptr;
  /// Takes an exception that a filter stopped.
  llvm::FunctionCallee (*unexpected)(ModuleBuilder &) = nullptr;
};

/// The `emit` functions fill a popped scope's unwind block, where the builder stands.
class Unwinder {
public:
  virtual ~Unwinder() = default;

  /// Where a call unwinds to, if `scope` is the first to take part.
  virtual llvm::BasicBlock *padFor(Scope &scope) = 0;
  /// `emitCode` is given its funclet, or null.
  virtual void emitCleanup(Scope &scope,
                           llvm::function_ref<void(llvm::Instruction *)> emitCode) = 0;
  /// Sends each type that `scope` catches to its entry.
  virtual void emitDispatch(Scope &scope, llvm::ArrayRef<llvm::BasicBlock *> entries) = 0;
  /// For a filter or a terminate scope.
  virtual void emitBarrier(Scope &scope) = 0;

  /// The exception in flight, at the entry of a handler. Null under funclets.
  virtual llvm::Value *exception() = 0;
  /// The slots that describe it. None under funclets.
  virtual llvm::SmallVector<Address, 2> state() = 0;
  /// A block from which unwinding goes on with `scope`, or with the caller if that is null. Null
  /// under funclets.
  virtual llvm::BasicBlock *continuation(Scope *scope) = 0;
};

std::unique_ptr<Unwinder> makeLandingPadUnwinder(FunctionBuilder &function);
std::unique_ptr<Unwinder> makeFuncletUnwinder(FunctionBuilder &function);

} // namespace tenon::emit

// Structured exception handling.
#pragma once

#include "emit/core/function/scopes.h"

namespace tenon::emit::microsoft {

/// The system calls a filter or a termination handler while the frames above its `__try` still
/// stand, so each is a function of its own, which is given the frame of its parent.
class OutlinedBlock {
public:
  enum class Kind : uint8_t {
    /// `int (EXCEPTION_POINTERS *, void *frame)`, or on 32-bit x86 `int (void)`
    Filter,
    /// `void (unsigned char isAbnormal, void *frame)`
    Finally,
  };
  static llvm::FunctionType *typeOf(ModuleBuilder &module, Kind kind);

  /// The builder of `parent` must stand before the `__try` for as long as this object is used.
  OutlinedBlock(FunctionBuilder &function, FunctionBuilder &parent, Kind kind);

  /// A value of the parent's, such as the address of a variable, made available on entry.
  llvm::Value *recover(llvm::Value *value);
  Address recover(Address place) { return {recover(place.pointer), place.alignment}; }

  /// In a filter.
  llvm::Value *exceptionPointers() const { return pointers_; }
  llvm::Value *exceptionCode() const;
  /// In a termination handler, as an i32.
  llvm::Value *isAbnormal() const;

private:
  FunctionBuilder &function_;
  FunctionBuilder &parent_;
  llvm::Value *frame_ = nullptr;
  llvm::Value *pointers_ = nullptr;
};

/// On 32-bit x86 only a filter learns the exception's code, so each `__except` needs one, which
/// stores the code in this slot of its parent's. Null on other targets.
Address allocateExceptionCode(FunctionBuilder &function);

/// A null `filter` accepts every exception. `emitHandler` is given the exception's code.
void emitTryExcept(FunctionBuilder &function, llvm::Function *filter, Address savedCode,
                   llvm::function_ref<void()> emitGuarded,
                   llvm::function_ref<void(llvm::Value *)> emitHandler);
/// Only control that falls out of `emitGuarded` counts as normal termination. `afterHandler` emits
/// what follows each call of the handler.
void emitTryFinally(FunctionBuilder &function, llvm::Function &handler,
                    llvm::function_ref<void()> emitGuarded,
                    llvm::function_ref<void(bool unwinding)> afterHandler = nullptr);

/// Lets a termination handler's funclet give up the unwinding that called it. It raises an
/// exception with a code of no meaning, which an `__except` just outside must catch.
class UnwindingStop {
public:
  /// The builder stands before the `__try`.
  explicit UnwindingStop(FunctionBuilder &function);
  void emitIf(llvm::Value *condition) const;

private:
  FunctionBuilder &function_;
  /// Holds the address of the function's node, if it registers one.
  Address node_;
};

} // namespace tenon::emit::microsoft

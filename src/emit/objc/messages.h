// Messages, and the statements that are made of them, for any Objective-C runtime.
#pragma once

#include "abi/model/type.h"
#include "emit/objc/runtime.h"

namespace tenon::emit::objc {

struct Message {
  llvm::Value *receiver;
  llvm::Value *selector;
  /// Given for a message to `super`.
  std::optional<Sender> sender = {};
  /// The result for nil, if its bytes are not all zero, as those of a null member pointer are not.
  llvm::Constant *nilResult = nullptr;
  /// The method destroys some of its arguments, which the runtime's stand-in for nil would not do.
  bool consumesArguments = false;
};

/// Finds the method and has `emitCall` call it. A message to nil gives zero, of any type. If the
/// result is an aggregate, `emitCall` must put it in `memory`; otherwise that is null.
Operand sendMessage(FunctionBuilder &function, const Message &message, const abi::Type &result,
                    Address memory, llvm::function_ref<Operand(llvm::Value *method)> emitCall);

/// Both last until the current scope is left. An exception releases the lock, and leaves the pool
/// to an outer one, since the exception may be in it.
void pushSynchronized(FunctionBuilder &function, llvm::Value *object);
void pushAutoreleasePool(FunctionBuilder &function);

/// Runs `emitBody` on each object of `collection`, and falls through at the end.
void emitFastEnumeration(FunctionBuilder &function, llvm::Value *collection,
                         llvm::function_ref<void(llvm::Value *)> emitBody);

} // namespace tenon::emit::objc

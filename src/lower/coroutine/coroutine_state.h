// What the parts of a coroutine's body share.
#pragma once

#include "emit/core/coroutine.h"

namespace tenon::lower {

/// A part of Body.
struct CoroutineState {
  /// Null outside a coroutine's own body.
  emit::Coroutine *coroutine = nullptr;
  /// The results of llvm.coro.id and llvm.coro.begin, which builtins can make as well.
  llvm::Value *id = nullptr;
  llvm::Value *frame = nullptr;
  /// Where `co_return` goes.
  emit::Label finalSuspend{};
  bool isInFinalSuspend = false;
  /// If given, the next suspension sets it just before its `await_resume`.
  emit::Address hasResumed;
};

} // namespace tenon::lower

// What each C++ ABI supplies for exceptions.
#pragma once

#include "emit/core/exceptions.h"
#include "emit/core/scopes/unwinder.h"

namespace tenon::emit {

struct ExceptionAbi {
  UnwindRules (*unwindRules)(bool isCxx);
  /// These two return the call of the runtime.
  llvm::CallBase *(*raise)(FunctionBuilder &, const Thrown &, llvm::function_ref<void(Address)>);
  llvm::CallBase *(*raiseAgain)(FunctionBuilder &);
  /// At the entry of a handler: initialises its parameter, and pushes what ends the catch.
  void (*beginCatch)(FunctionBuilder &, const CatchClause &);
};

namespace itanium {
extern const ExceptionAbi exceptionAbi;
}
namespace microsoft {
extern const ExceptionAbi exceptionAbi;
}

} // namespace tenon::emit

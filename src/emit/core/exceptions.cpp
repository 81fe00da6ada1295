// Throwing and catching C++ exceptions, under either ABI.
#include "emit/core/exceptions.h"

#include "abi/model/model.h"
#include "emit/core/exception_abi.h"
#include "emit/core/scopes/stack.h"

namespace tenon::emit {
namespace {

const ExceptionAbi &exceptionAbiOf(const ModuleBuilder &module) {
  return module.model.target().isMicrosoft() ? microsoft::exceptionAbi : itanium::exceptionAbi;
}

} // namespace

void enableUnwinding(ModuleBuilder &module, bool isCxx) {
  module.get<UnwindRules>() = exceptionAbiOf(module).unwindRules(isCxx);
}

void emitThrow(FunctionBuilder &function, const Thrown &thrown,
               llvm::function_ref<void(Address)> initialize) {
  exceptionAbiOf(function.module).raise(function, thrown, initialize)->setDoesNotReturn();
  function.endBlock();
}

void emitRethrow(FunctionBuilder &function) {
  exceptionAbiOf(function.module).raiseAgain(function)->setDoesNotReturn();
  function.endBlock();
}

void emitTry(FunctionBuilder &function, llvm::ArrayRef<CatchClause> clauses,
             llvm::function_ref<void()> emitGuarded, llvm::function_ref<void(size_t)> emitHandler) {
  Scopes::Stack &stack = function.scopes().stack();
  stack.pushTry(llvm::to_vector<4>(
      llvm::map_range(clauses, [](const CatchClause &clause) { return clause.typeInfo; })));
  {
    const BlockScope scope(function);
    emitGuarded();
  }
  const auto entries = stack.popTry();
  if (entries.empty())
    return;

  llvm::BasicBlock *after = function.makeBlock("try.end");
  function.branch(after);
  for (auto [index, entry] : llvm::enumerate(entries)) {
    function.enter(entry);
    {
      const BlockScope scope(function);
      exceptionAbiOf(function.module).beginCatch(function, clauses[index]);
      emitHandler(index);
    }
    function.branch(after);
  }
  function.enterIfUsed(after);
}

} // namespace tenon::emit

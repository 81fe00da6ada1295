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

void copySlot(llvm::IRBuilderBase &builder, Address target, Address source) {
  llvm::Type *type = llvm::cast<llvm::AllocaInst>(source.pointer)->getAllocatedType();
  target.store(builder, source.load(builder, type));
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

void emitFinally(FunctionBuilder &function, llvm::function_ref<void()> emitGuarded,
                 llvm::function_ref<void()> emitFinal) {
  Scopes &scopes = function.scopes();
  // An exception becomes one more jump through the exit code, and is set aside meanwhile.
  const Label interrupted = scopes.makeLabel("finally.resume");
  llvm::SmallVector<Address, 2> saved;
  const auto setAside = [&](llvm::ArrayRef<llvm::Value *>, bool) {
    for (const Address slot : scopes.stack().unwinder().state()) {
      saved.push_back(
          function.allocate(llvm::cast<llvm::AllocaInst>(slot.pointer)->getAllocatedType()));
      copySlot(function.builder, saved.back(), slot);
    }
    scopes.jump(interrupted);
  };
  {
    const BlockScope scope(function);
    scopes.push({RunsOn::Exit, {}, [&](llvm::ArrayRef<llvm::Value *>, bool) { emitFinal(); }});
    scopes.push({RunsOn::Unwind, {}, setAside});
    emitGuarded();
  }
  llvm::BasicBlock *after = function.makeBlock("finally.end");
  function.branch(after);
  scopes.placeIfUsed(interrupted);
  if (function.isReachable()) {
    for (auto [slot, copy] : llvm::zip(scopes.stack().unwinder().state(), saved))
      copySlot(function.builder, slot, copy);
    scopes.stack().continueUnwinding();
  }
  function.enterIfUsed(after);
}

} // namespace tenon::emit

// Small pieces that constructors, destructors and thunks are made of.
#include "emit/core/structors.h"

#include "llvm/IR/Intrinsics.h"

namespace tenon::emit {

llvm::Value *displace(FunctionBuilder &function, llvm::Value *pointer, int64_t bytes) {
  if (bytes == 0)
    return pointer;
  return function.builder.CreatePtrAdd(
      pointer, llvm::ConstantInt::getSigned(function.module.sizeType(), bytes));
}

void emitIfSet(FunctionBuilder &function, llvm::Value *flag, llvm::function_ref<void()> emitCode) {
  if (auto *fixed = llvm::dyn_cast_or_null<llvm::Constant>(flag); fixed || !flag) {
    if (!flag || !fixed->isNullValue())
      emitCode();
    return;
  }
  llvm::BasicBlock *isSet = function.makeBlock("flag.set");
  llvm::BasicBlock *done = function.makeBlock("flag.done");
  if (!flag->getType()->isIntegerTy(1))
    flag = function.builder.CreateIsNotNull(flag);
  function.builder.CreateCondBr(flag, isSet, done);
  function.enter(isSet);
  emitCode();
  function.enter(done);
}

void emitTrap(FunctionBuilder &function) {
  function.builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  function.endBlock();
}

} // namespace tenon::emit

// The callee's side of a call.
#include "emit/core/callee.h"

#include "abi/model/type.h"
#include "emit/core/coercion.h"

namespace tenon::emit {

Operand receiveParameter(FunctionBuilder &function, const CallLayout &layout, unsigned index,
                         llvm::Align alignment, const llvm::Twine &name) {
  const abi::Passing &passing = layout.plan.parameters[index];
  const abi::Type &type = *layout.signature.parameters[index];
  const auto [first, count] = layout.ranges[index];
  if (passing.mode == abi::Passing::Mode::Direct)
    return function.ir.getArg(first);
  if (passing.mode == abi::Passing::Mode::Ignored)
    return allocateFor(function, type, alignment, name);

  if (passing.mode == abi::Passing::Mode::Coerced) {
    llvm::SmallVector<llvm::Value *, 4> pieces;
    if (passing.isBlock)
      pieces = unpackBlock(function.builder, function.ir.getArg(first), passing);
    else
      for (unsigned offset = 0; offset < count; ++offset)
        pieces.append(unbundle(function.builder, function.ir.getArg(first + offset)));
    const Address target =
        livesInMemory(type) ? allocateFor(function, type, alignment, name) : Address();
    return joinPieces(function, pieces, type, passing, target);
  }

  const Address copy{function.ir.getArg(first), llvm::Align(passing.alignment)};
  if (copy.alignment >= alignment || !livesInMemory(type) || !isCopyable(type))
    return operandAt(function, copy, type);
  const Address aligned = allocateFor(function, type, alignment, name);
  storeOperand(function, copy, type, aligned);
  return aligned;
}

Address receiveResultAddress(FunctionBuilder &function, const CallLayout &layout) {
  if (!layout.resultArgument)
    return {};
  return {function.ir.getArg(*layout.resultArgument), llvm::Align(layout.plan.result.alignment)};
}

void emitReturn(FunctionBuilder &function, const CallLayout &layout, Operand result) {
  llvm::IRBuilder<> &builder = function.builder;
  const abi::Passing &passing = layout.plan.result;
  const abi::Type &type = *layout.signature.result;
  if (layout.resultArgument)
    storeOperand(function, result, type, receiveResultAddress(function, layout));

  if (layout.type->getReturnType()->isVoidTy())
    builder.CreateRetVoid();
  else if (!result.scalar && !result.memory)
    builder.CreateRet(llvm::UndefValue::get(layout.type->getReturnType()));
  else if (passing.mode == abi::Passing::Mode::Direct)
    builder.CreateRet(result.scalar);
  else
    builder.CreateRet(bundle(builder, splitIntoPieces(function, result, type, passing)));
  function.endBlock();
}

} // namespace tenon::emit

// The callee's side of a call.
#include "emit/core/callee.h"

#include "abi/model/type.h"
#include "emit/core/argument_area.h"
#include "emit/core/coercion.h"

namespace tenon::emit {

Address receivedPlace(llvm::IRBuilderBase &builder, llvm::Function &function,
                      const CallLayout &layout, const abi::Passing &passing) {
  return placeInArea(builder, function.getArg(*layout.areaArgument), passing);
}

/// A parameter that is in memory already stays there, if that is aligned enough or it cannot move.
static Operand adoptParameter(FunctionBuilder &function, Address copy, const abi::Type &type,
                              llvm::Align alignment, const llvm::Twine &name) {
  alignment = std::max(alignment, llvm::Align(type.alignment));
  if (copy.alignment >= alignment || !livesInMemory(type) || !isCopyable(type))
    return operandAt(function, copy, type);
  const Address aligned = allocateFor(function, type, alignment, name);
  storeOperand(function, copy, type, aligned);
  return aligned;
}

Operand receiveParameter(FunctionBuilder &function, const CallLayout &layout, unsigned index,
                         llvm::Align alignment, const llvm::Twine &name) {
  const abi::Passing &passing = layout.plan.parameters[index];
  const abi::Type &type = *layout.signature.parameters[index];
  const auto [first, count] = layout.ranges[index];
  if (layout.isInArea(passing)) {
    Address place = receivedPlace(function.builder, function.ir, layout, passing);
    if (passing.mode == abi::Passing::Mode::ByReference)
      place = {place.load(function.builder, function.builder.getPtrTy()),
               llvm::Align(passing.alignment)};
    return adoptParameter(function, place, type, alignment, name);
  }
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

  return adoptParameter(function, {function.ir.getArg(first), llvm::Align(passing.alignment)}, type,
                        alignment, name);
}

Address receiveResultAddress(FunctionBuilder &function, const CallLayout &layout) {
  if (!layout.hasResultAddress())
    return {};
  const llvm::Align alignment(layout.plan.result.alignment);
  if (layout.resultArgument)
    return {function.ir.getArg(*layout.resultArgument), alignment};
  if (!function.loadedResultAddress) {
    llvm::IRBuilder<> atEntry(function.entryPoint());
    function.loadedResultAddress = receivedPlace(atEntry, function.ir, layout, layout.plan.result)
                                       .load(atEntry, atEntry.getPtrTy());
  }
  return {function.loadedResultAddress, alignment};
}

void emitReturn(FunctionBuilder &function, const CallLayout &layout, Operand result) {
  llvm::IRBuilder<> &builder = function.builder;
  const abi::Passing &passing = layout.plan.result;
  const abi::Type &type = *layout.signature.result;
  const Address target = receiveResultAddress(function, layout);
  if (target)
    storeOperand(function, result, type, target);

  if (layout.type->getReturnType()->isVoidTy())
    builder.CreateRetVoid();
  else if (target)
    builder.CreateRet(target.pointer);
  else if (!result.scalar && !result.memory)
    builder.CreateRet(llvm::UndefValue::get(layout.type->getReturnType()));
  else if (passing.mode == abi::Passing::Mode::Direct)
    builder.CreateRet(result.scalar);
  else
    builder.CreateRet(bundle(builder, splitIntoPieces(function, result, type, passing)));
  function.endBlock();
}

} // namespace tenon::emit

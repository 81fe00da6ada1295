// The callee's side of a call.
#include "emit/core/call/callee.h"

#include "abi/model/type.h"
#include "base/check.h"
#include "emit/core/call/argument_area.h"
#include "emit/core/call/coercion.h"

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
  using abi::Passing;
  check(index < layout.ranges.size(), "a parameter is one of its function's signature");
  const Passing &passing = layout.plan.parameters[index];
  const abi::Type &type = *layout.signature.parameters[index];
  const auto [first, count] = layout.ranges[index];
  if (layout.isInArea(passing)) {
    Address place = receivedPlace(function.builder, function.ir, layout, passing);
    if (passing.is<abi::Passing::ByReference>())
      place = {place.load(function.builder, function.builder.getPtrTy()),
               llvm::Align(passing.alignment)};
    return adoptParameter(function, place, type, alignment, name);
  }
  check(first + count <= function.ir.arg_size(), "a function has the arguments of its layout");
  if (count != 0 && first == layout.errorArgument) {
    llvm::Type *pointer = function.builder.getPtrTy();
    const Address copy = function.swiftError = function.allocate(pointer, "error");
    copy.store(function.builder, function.builder.CreateLoad(pointer, function.ir.getArg(first)));
    return copy.pointer;
  }
  const auto join = [&](llvm::ArrayRef<llvm::Value *> pieces) {
    const Address target =
        livesInMemory(type) ? allocateFor(function, type, alignment, name) : Address();
    return joinPieces(function, pieces, type, passing, target);
  };
  const auto adopt = [&] {
    return adoptParameter(function, {function.ir.getArg(first), llvm::Align(passing.alignment)},
                          type, alignment, name);
  };
  return passing.match(
      [&](Passing::Ignored) { return Operand(allocateFor(function, type, alignment, name)); },
      [&](Passing::Direct) { return Operand(function.ir.getArg(first)); },
      [&](Passing::Coerced) {
        llvm::SmallVector<llvm::Value *, 4> pieces;
        for (unsigned offset = 0; offset < count; ++offset)
          pieces.push_back(function.ir.getArg(first + offset));
        return join(pieces);
      },
      [&](Passing::Block) {
        return join(unpackBlock(function.builder, function.ir.getArg(first), passing));
      },
      [&](Passing::VectorAggregate) {
        return join(unbundle(function.builder, function.ir.getArg(first)));
      },
      [&](Passing::OnStack) { return adopt(); }, [&](Passing::ByReference) { return adopt(); });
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
  if (layout.errorArgument && function.swiftError)
    builder.CreateStore(function.swiftError.load(builder, builder.getPtrTy()),
                        function.ir.getArg(*layout.errorArgument));

  if (layout.type->getReturnType()->isVoidTy())
    builder.CreateRetVoid();
  else if (target)
    builder.CreateRet(target.pointer);
  else if (!result.scalar && !result.memory)
    builder.CreateRet(llvm::UndefValue::get(layout.type->getReturnType()));
  else if (passing.is<abi::Passing::Direct>())
    builder.CreateRet(result.scalar);
  else
    builder.CreateRet(bundle(builder, splitIntoPieces(function, result, type, passing)));
  function.endBlock();
}

} // namespace tenon::emit

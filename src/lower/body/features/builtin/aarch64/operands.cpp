// The operands of AArch64's builtins.
#include "lower/body/features/builtin/aarch64/operands.h"

#include "base/check.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace tenon::lower {

llvm::Value *foldedValue(const BuiltinCall &call, unsigned index) {
  clang::Expr::EvalResult folded;
  if (call.argument(index)->EvaluateAsInt(folded, call.body.ast))
    return call.builder.getInt(folded.Val.getInt());
  return call.value(index);
}

Lowered emitWithImmediates(const BuiltinCall &call) {
  llvm::SmallVector<llvm::Value *, 5> operands;
  for (unsigned index = 0; index < call.argumentCount(); ++index)
    operands.push_back(foldedValue(call, index));
  return callMatching(call.builder, call.detail, nullptr, operands);
}

llvm::CallInst *callMatching(llvm::IRBuilderBase &builder, llvm::Intrinsic::ID id,
                             llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands) {
  llvm::SmallVector<llvm::Type *, 4> overloads;
  if (llvm::Intrinsic::isOverloaded(id)) {
    auto *type = llvm::FunctionType::get(
        result, llvm::map_to_vector(operands, [](llvm::Value *each) { return each->getType(); }),
        /*isVarArg=*/false);
    check(llvm::Intrinsic::getIntrinsicSignature(id, type, overloads),
          "an intrinsic has an overload for its builtin's types");
  }
  llvm::Function *intrinsic =
      llvm::Intrinsic::getOrInsertDeclaration(builder.GetInsertBlock()->getModule(), id, overloads);
  check(intrinsic->arg_size() == operands.size(), "an intrinsic is given all its operands");

  llvm::SmallVector<llvm::Value *, 6> fitted;
  for (auto [operand, type] : llvm::zip(operands, intrinsic->getFunctionType()->params())) {
    if (!operand->getType()->isIntegerTy())
      fitted.push_back(builder.CreateBitCast(operand, type));
    else if (type->isPointerTy())
      fitted.push_back(builder.CreateIntToPtr(operand, type));
    else
      fitted.push_back(builder.CreateZExtOrTrunc(operand, type));
  }
  return builder.CreateCall(intrinsic, fitted);
}

llvm::Value *joinWords(llvm::IRBuilderBase &builder, llvm::Value *pair) {
  const auto [low, high] = splitPair(builder, pair);
  llvm::Value *raised = builder.CreateShl(builder.CreateZExt(high, builder.getInt128Ty()), 64);
  return builder.CreateOr(raised, builder.CreateZExt(low, builder.getInt128Ty()));
}

void storeMembers(llvm::IRBuilderBase &builder, llvm::Value *members, Address array) {
  for (unsigned index = 0; index < members->getType()->getStructNumElements(); ++index) {
    llvm::Value *member = builder.CreateExtractValue(members, index);
    const uint64_t size = member->getType()->getPrimitiveSizeInBits() / 8;
    array.offsetBy(builder, static_cast<int64_t>(index * size)).store(builder, member);
  }
}

} // namespace tenon::lower

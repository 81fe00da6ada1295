// Takes operations on bfloats out of the strict floating-point model.
#include "backend/strict_bfloat.h"

#include "base/check.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::backend {
namespace {

bool isStrictOnBFloats(const llvm::Function &function) {
  const auto isBFloat = [](const llvm::Type *type) { return type->getScalarType()->isBFloatTy(); };
  return function.isIntrinsic() && function.isConstrainedFPIntrinsic() &&
         llvm::any_of(function.getFunctionType()->subtypes(), isBFloat);
}

llvm::Value *plainInstruction(llvm::IRBuilder<> &builder, unsigned opcode,
                              const llvm::ConstrainedFPIntrinsic &call,
                              llvm::ArrayRef<llvm::Value *> operands) {
  if (const auto *compare = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&call))
    return builder.CreateFCmp(compare->getPredicate(), operands[0], operands[1]);
  if (llvm::Instruction::isCast(opcode))
    return builder.CreateCast(static_cast<llvm::Instruction::CastOps>(opcode), operands[0],
                              call.getType());
  return builder.CreateNAryOp(opcode, operands);
}

llvm::Value *plainOperation(llvm::ConstrainedFPIntrinsic &call) {
  llvm::IRBuilder<> builder(&call);
  const llvm::SmallVector<llvm::Value *, 3> operands(
      call.arg_begin(), call.arg_begin() + call.getNonMetadataArgCount());
  // NOLINTBEGIN(bugprone-branch-clone): both comparisons become one instruction.
  switch (call.getIntrinsicID()) {
#define INSTRUCTION(NAME, ARGUMENTS, ROUNDS, CONSTRAINED)                                          \
  case llvm::Intrinsic::CONSTRAINED:                                                               \
    return plainInstruction(builder, llvm::Instruction::NAME, call, operands);
#define FUNCTION(NAME, ARGUMENTS, ROUNDS, CONSTRAINED)                                             \
  case llvm::Intrinsic::CONSTRAINED:                                                               \
    return builder.CreateIntrinsic(call.getType(), llvm::Intrinsic::NAME, operands);
#include "llvm/IR/ConstrainedOps.def"
  default:
    brokenRule("a constrained intrinsic has a plain form");
  }
  // NOLINTEND(bugprone-branch-clone)
}

} // namespace

bool hasStrictBFloats(const llvm::Module &module) {
  return llvm::any_of(module, isStrictOnBFloats);
}

void relaxStrictBFloats(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_filter_range(module, isStrictOnBFloats))
    for (llvm::User *user : llvm::make_early_inc_range(function.users())) {
      auto &call = llvm::cast<llvm::ConstrainedFPIntrinsic>(*user);
      call.replaceAllUsesWith(plainOperation(call));
      call.eraseFromParent();
    }
}

} // namespace tenon::backend

// Finds and calls LLVM's intrinsic for an x86 instruction.
#include "lower/body/features/builtin/x86/instructions.h"

#include "base/check.h"
#include "lower/body/features/builtin/x86/masks.h"

#include "clang/Basic/Builtins.h"
#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

llvm::Value *asOperand(llvm::IRBuilderBase &builder, llvm::Value *value, llvm::Type *parameter) {
  if (parameter->isX86_AMXTy())
    return builder.CreateIntrinsic(llvm::Intrinsic::x86_cast_vector_to_tile, {value->getType()},
                                   {value});
  if (parameter->isVectorTy() && value->getType()->isIntegerTy())
    return bitsOfMask(builder, value, elementCount(parameter));
  return parameter->isIntegerTy() ? builder.CreateZExtOrTrunc(value, parameter)
                                  : builder.CreateBitCast(value, parameter);
}

} // namespace

llvm::StringRef elementSuffix(const llvm::Type *type) {
  const unsigned logBytes = llvm::Log2_32(type->getScalarSizeInBits() / 8);
  if (type->isIntOrIntVectorTy())
    return std::array{"b", "w", "d", "q"}[logBytes];
  return std::array{"ph", "ps", "pd"}[logBytes - 1];
}

std::string vectorSuffix(const llvm::Type *vector) {
  const uint64_t width = vector->getPrimitiveSizeInBits();
  return ("." + elementSuffix(vector) + "." + llvm::Twine(width)).str();
}

llvm::StringRef avx512Family(const llvm::Type *type) {
  return type->getScalarType()->isHalfTy() ? "avx512fp16" : "avx512";
}

llvm::Value *callInstruction(const BuiltinCall &call, const llvm::Twine &name,
                             llvm::ArrayRef<llvm::Value *> arguments) {
  return callInstruction(call, llvm::Intrinsic::lookupIntrinsicID(("llvm.x86." + name).str()),
                         arguments);
}

llvm::Value *callInstruction(const BuiltinCall &call, llvm::Intrinsic::ID id,
                             llvm::ArrayRef<llvm::Value *> arguments) {
  check(id != llvm::Intrinsic::not_intrinsic && !llvm::Intrinsic::isOverloaded(id),
        "an instruction has one intrinsic");
  llvm::Function *intrinsic = llvm::Intrinsic::getOrInsertDeclaration(&call.body.module.ir, id);
  check(intrinsic->arg_size() == arguments.size(), "an instruction is given all its operands");
  llvm::SmallVector<llvm::Value *, 6> operands;
  for (const auto [argument, type] : llvm::zip(arguments, intrinsic->getFunctionType()->params()))
    operands.push_back(asOperand(call.builder, argument, type));
  return call.body.scopes().callNothrow(intrinsic, operands);
}

std::string shortName(const BuiltinCall &call) {
  return call.body.ast.BuiltinInfo.getName(call.id).substr(std::strlen("__builtin_ia32_"));
}

bool isCurrentRounding(const llvm::Value *rounding) {
  return immediateOf(rounding) == currentDirection;
}

void checkRounding(const BuiltinCall &call, const llvm::Value *rounding, RoundingOperand kind) {
  const uint64_t freeBits = kind == RoundingOperand::HasDirection ? 3 : currentDirection;
  const uint64_t operand = llvm::cast<llvm::ConstantInt>(rounding)->getZExtValue();
  if (operand != currentDirection && (operand & ~freeBits) != noExceptions)
    call.body.unit.error(call.expr->getExprLoc(), "invalid rounding argument");
}

unsigned immediateOf(const llvm::Value *value) {
  return llvm::cast<llvm::ConstantInt>(value)->getZExtValue() & 0xFF;
}

} // namespace tenon::lower

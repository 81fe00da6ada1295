// Pointers in RTTI and exception tables, which 64-bit Windows keeps as offsets from the image base.
#include "emit/microsoft/image_relative.h"

#include "llvm/IR/Constants.h"

namespace tenon::emit::microsoft {

namespace {

llvm::Constant *imageBase(ModuleBuilder &module) {
  constexpr llvm::StringLiteral name = "__ImageBase";
  if (llvm::GlobalValue *declared = module.ir.getNamedValue(name))
    return declared;
  auto *base = new llvm::GlobalVariable(module.ir, llvm::Type::getInt8Ty(module.context), true,
                                        llvm::GlobalValue::ExternalLinkage, nullptr, name);
  base->setDSOLocal(true);
  return base;
}

} // namespace

bool usesImageRelativePointers(const ModuleBuilder &module) {
  return module.sizeType()->getBitWidth() == 64;
}

llvm::Type *imageRelativeType(const ModuleBuilder &module) {
  if (usesImageRelativePointers(module))
    return llvm::Type::getInt32Ty(module.context);
  return module.pointerType();
}

llvm::Constant *imageRelative(ModuleBuilder &module, llvm::Constant *target) {
  llvm::Type *type = imageRelativeType(module);
  if (!target || target->isNullValue())
    return llvm::Constant::getNullValue(type);
  if (!usesImageRelativePointers(module))
    return target;
  llvm::Constant *distance = llvm::ConstantExpr::getSub(
      llvm::ConstantExpr::getPtrToInt(target, module.sizeType()),
      llvm::ConstantExpr::getPtrToInt(imageBase(module), module.sizeType()), true, true);
  return llvm::ConstantExpr::getTrunc(distance, type);
}

} // namespace tenon::emit::microsoft

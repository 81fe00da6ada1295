// The block that holds an array on the free store: its size, and the cookie with its length.
#include "emit/core/array_allocation.h"

#include "abi/model/model.h"
#include "emit/core/scopes.h"

namespace tenon::emit {
namespace {

/// A cookie is padded to the elements' alignment. Itanium's count ends it; Microsoft's starts it.
Address cookieCountAddress(FunctionBuilder &function, Address block, uint64_t cookieSize) {
  const abi::Target &target = function.module.model.target();
  const uint64_t offset = target.isMicrosoft() ? 0 : cookieSize - target.pointerSize;
  return block.offsetBy(function.builder, static_cast<int64_t>(offset));
}

} // namespace

uint64_t arrayCookieSize(const ModuleBuilder &module, const ArrayElementFacts &element) {
  const abi::Target &target = module.model.target();
  // Microsoft's sized `operator delete[]` is simply told the size of one element.
  if (!element.needsDestruction && (target.isMicrosoft() || !element.deleteWantsSize))
    return 0;
  return std::max<uint64_t>(target.pointerSize, element.alignment);
}

void writeArrayCookie(FunctionBuilder &function, Address block, uint64_t cookieSize,
                      llvm::Value *count) {
  cookieCountAddress(function, block, cookieSize).store(function.builder, count);
}

llvm::Value *readArrayCookie(FunctionBuilder &function, Address block, uint64_t cookieSize) {
  return cookieCountAddress(function, block, cookieSize)
      .load(function.builder, function.module.sizeType());
}

ArraySize computeArraySize(FunctionBuilder &function, const ArrayRequest &request) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::IntegerType *sizeType = function.module.sizeType();
  const unsigned width = request.count->getType()->getIntegerBitWidth();
  llvm::Type *wideType = builder.getIntNTy(std::max(width, sizeType->getBitWidth()));
  llvm::Value *wide = builder.CreateIntCast(request.count, wideType, request.isCountSigned);

  // No object is larger than PTRDIFF_MAX. Read as unsigned, a negative count is beyond that too.
  const uint64_t maxSize = sizeType->getBitMask() / 2;
  const uint64_t limit =
      (maxSize - request.cookieSize) / std::max<uint64_t>(request.elementSize, 1);
  llvm::Value *isInvalid = builder.CreateICmpUGT(wide, llvm::ConstantInt::get(wideType, limit));
  if (request.minimumCount != 0)
    isInvalid = builder.CreateOr(
        isInvalid,
        builder.CreateICmpULT(wide, llvm::ConstantInt::get(wideType, request.minimumCount)));

  llvm::Value *count = builder.CreateTrunc(wide, sizeType);
  llvm::Value *bytes =
      builder.CreateMul(count, llvm::ConstantInt::get(sizeType, request.elementSize));
  if (request.cookieSize != 0)
    bytes = builder.CreateAdd(bytes, llvm::ConstantInt::get(sizeType, request.cookieSize));
  return {count, builder.CreateSelect(isInvalid, llvm::Constant::getAllOnesValue(sizeType), bytes),
          isInvalid};
}

void throwBadArrayLength(FunctionBuilder &function) {
  ModuleBuilder &module = function.module;
  const llvm::StringRef name = module.model.target().isMicrosoft()
                                   ? "?__scrt_throw_std_bad_array_new_length@@YAXXZ"
                                   : "__cxa_throw_bad_array_new_length";
  function.scopes().call(module.runtimeFunction(name, function.builder.getVoidTy(), {},
                                                {llvm::Attribute::NoReturn, llvm::Attribute::Cold}),
                         {});
  function.endBlock();
}

} // namespace tenon::emit

// Finding a base within an object.
#include "emit/core/virtual_bases.h"

#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "emit/core/table_access.h"

namespace tenon::emit {

llvm::Value *loadVirtualBaseOffset(FunctionBuilder &function, llvm::Value *object,
                                   const abi::Record &derived, const abi::Record &base) {
  abi::Model &model = function.module.model;
  if (!model.target().isMicrosoft())
    return loadVtableOffset(function, object, abi::vbaseOffsetOffset(model, derived, base));

  auto vbptrOffset = static_cast<int64_t>(derived.layout.vbptrOffset.value_or(0));
  int64_t entry = vbtableEntrySize * abi::vbtableIndexOf(model, derived, base);
  llvm::Value *vbptr = Address{object, {}}.offsetBy(function.builder, vbptrOffset).pointer;
  llvm::Value *fromVbptr = loadVbtableOffset(function, vbptr, entry);
  if (vbptrOffset == 0)
    return fromVbptr;
  return function.builder.CreateNSWAdd(
      fromVbptr, llvm::ConstantInt::getSigned(fromVbptr->getType(), vbptrOffset));
}

Address locateInObject(FunctionBuilder &function, Address object, const abi::Record &record,
                       const abi::Record *virtualBase, uint64_t offset) {
  if (virtualBase) {
    llvm::Value *distance = loadVirtualBaseOffset(function, object.pointer, record, *virtualBase);
    object = {function.builder.CreateInBoundsPtrAdd(object.pointer, distance),
              std::min(object.alignment, llvm::Align(virtualBase->layout.nonVirtualAlignment))};
  }
  return object.offsetBy(function.builder, static_cast<int64_t>(offset));
}

llvm::Value *convertUnlessNull(FunctionBuilder &function, llvm::Value *pointer,
                               llvm::function_ref<llvm::Value *()> convert) {
  llvm::BasicBlock *isNull = function.makeBlock("null");
  llvm::BasicBlock *isSet = function.makeBlock("not.null");
  function.builder.CreateCondBr(function.builder.CreateIsNull(pointer), isNull, isSet);
  Merge merge(function, "converted");
  function.enter(isSet);
  merge.arrive(convert());
  function.enter(isNull);
  merge.arrive(llvm::Constant::getNullValue(pointer->getType()));
  return merge.finish();
}

} // namespace tenon::emit

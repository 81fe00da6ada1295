// Reading and writing an object's pointers to its virtual tables.
#include "emit/cxx/table_access.h"

namespace tenon::emit {

namespace {

void tagTableAccess(ModuleBuilder &module, llvm::Instruction *access) {
  if (llvm::MDNode *tag = module.get<TableAccessTag>().tbaa)
    access->setMetadata(llvm::LLVMContext::MD_tbaa, tag);
}

void markIfInvariant(ModuleBuilder &module, llvm::Instruction *access, unsigned kind) {
  if (module.get<TableAccessTag>().isInvariant)
    access->setMetadata(kind, llvm::MDNode::get(module.context, {}));
}

} // namespace

llvm::Value *loadTablePointer(FunctionBuilder &function, llvm::Value *place) {
  llvm::LoadInst *table =
      function.builder.CreateLoad(function.module.pointerType(), place, "table");
  tagTableAccess(function.module, table);
  markIfInvariant(function.module, table, llvm::LLVMContext::MD_invariant_group);
  return table;
}

void storeTablePointer(FunctionBuilder &function, llvm::Value *table, Address place) {
  tagTableAccess(function.module, place.store(function.builder, table));
}

void storeFinalTablePointer(FunctionBuilder &function, llvm::Value *table, Address place) {
  llvm::StoreInst *store = place.store(function.builder, table);
  tagTableAccess(function.module, store);
  markIfInvariant(function.module, store, llvm::LLVMContext::MD_invariant_group);
}

llvm::Value *loadTableEntry(FunctionBuilder &function, llvm::Type *type, llvm::Value *table,
                            llvm::Value *offset) {
  auto *fixed = llvm::dyn_cast<llvm::Constant>(offset);
  if (!fixed || !fixed->isNullValue())
    table = function.builder.CreateInBoundsPtrAdd(table, offset);
  llvm::LoadInst *entry = function.builder.CreateLoad(type, table);
  markIfInvariant(function.module, entry, llvm::LLVMContext::MD_invariant_load);
  return entry;
}

llvm::Value *loadVirtualFunction(FunctionBuilder &function, llvm::Value *place, uint64_t index) {
  ModuleBuilder &module = function.module;
  uint64_t offset = index * module.ir.getDataLayout().getPointerSize();
  return loadTableEntry(function, module.pointerType(), loadTablePointer(function, place),
                        llvm::ConstantInt::get(module.sizeType(), offset));
}

llvm::Value *loadOffsetFromTable(FunctionBuilder &function, llvm::Value *place, int64_t entry,
                                 unsigned size) {
  llvm::IntegerType *sizeType = function.module.sizeType();
  llvm::Value *offset = loadTableEntry(function, function.builder.getIntNTy(8 * size),
                                       loadTablePointer(function, place),
                                       llvm::ConstantInt::getSigned(sizeType, entry));
  return function.builder.CreateSExt(offset, sizeType);
}

} // namespace tenon::emit

// Blocks, by Clang's Block ABI: literals, and the variables that they share with their function.
#include "emit/objc/blocks.h"

#include "abi/model/model.h"

namespace tenon::emit::objc {
namespace {

constexpr uint32_t blockHasHelpers = 1U << 25;
constexpr uint32_t blockIsGlobal = 1U << 28;
constexpr uint32_t blockReturnsInMemory = 1U << 29;
constexpr uint32_t blockHasSignature = 1U << 30;

/// Each header has two numbers of 32 bits, and pointers. A block has a class, those numbers, its
/// function and its descriptor. A cell has a class, the current cell, the numbers, and any helpers.
uint64_t headerSize(uint64_t pointerSize, unsigned pointerCount) {
  return pointerSize * pointerCount + 2 * sizeof(uint32_t);
}

llvm::GlobalVariable *defineBlockData(ModuleBuilder &module, llvm::Constant *image,
                                      const llvm::Twine &name) {
  return new llvm::GlobalVariable(module.ir, image->getType(), true,
                                  llvm::GlobalValue::PrivateLinkage, image, name);
}

llvm::Constant *blockHeader(ModuleBuilder &module, const BlockDescription &block, bool isGlobal) {
  llvm::IRBuilder<> constants(module.context);
  llvm::SmallVector<llvm::Constant *, 6> descriptor{
      llvm::ConstantInt::get(module.sizeType(), 0),
      llvm::ConstantInt::get(module.sizeType(), block.layout.size)};
  if (block.helpers.copy)
    descriptor.append({block.helpers.copy, block.helpers.dispose});
  descriptor.append(
      {defineBlockData(module, llvm::ConstantDataArray::getString(module.context, block.signature),
                       ".block.signature"),
       llvm::ConstantPointerNull::get(module.pointerType())});
  const uint32_t flags = blockHasSignature | (isGlobal ? blockIsGlobal : 0) |
                         (block.helpers.copy ? blockHasHelpers : 0) |
                         (block.returnsInMemory ? blockReturnsInMemory : 0);
  return llvm::ConstantStruct::getAnon(
      {module.ir.getOrInsertGlobal(isGlobal ? "_NSConcreteGlobalBlock" : "_NSConcreteStackBlock",
                                   module.pointerType()),
       constants.getInt32(flags), constants.getInt32(0), block.invoke,
       defineBlockData(module, llvm::ConstantStruct::getAnon(descriptor), ".block.descriptor")});
}

Address allocateBytes(FunctionBuilder &function, uint64_t size, llvm::Align alignment,
                      const llvm::Twine &name) {
  return function.allocate(llvm::ArrayType::get(function.builder.getInt8Ty(), size), alignment,
                           name);
}

} // namespace

void emitRetainCapture(FunctionBuilder &function, Address target, llvm::Value *pointer,
                       Retained kind) {
  llvm::IRBuilder<> &builder = function.builder;
  function.scopes().call(function.module.runtimeFunction(
                             "_Block_object_assign", builder.getVoidTy(),
                             {builder.getPtrTy(), builder.getPtrTy(), builder.getInt32Ty()}),
                         {target.pointer, pointer, builder.getInt32(uint32_t(kind))});
}

void emitReleaseCapture(FunctionBuilder &function, llvm::Value *pointer, Retained kind) {
  llvm::IRBuilder<> &builder = function.builder;
  function.scopes().call(
      function.module.runtimeFunction("_Block_object_dispose", builder.getVoidTy(),
                                      {builder.getPtrTy(), builder.getInt32Ty()}),
      {pointer, builder.getInt32(uint32_t(kind))});
}

BlockLayout::BlockLayout(const ModuleBuilder &module)
    : size(headerSize(module.model.target().pointerSize, 3)),
      alignment(module.model.target().pointerSize) {}

uint64_t BlockLayout::add(uint64_t captureSize, llvm::Align captureAlignment) {
  const uint64_t offset = llvm::alignTo(size, captureAlignment);
  size = offset + captureSize;
  alignment = std::max(alignment, captureAlignment);
  return offset;
}

llvm::Constant *defineGlobalBlock(ModuleBuilder &module, const BlockDescription &block) {
  return defineBlockData(module, blockHeader(module, block, /*isGlobal=*/true), ".block");
}

Address emitStackBlock(FunctionBuilder &function, const BlockDescription &block) {
  const Address literal =
      allocateBytes(function, block.layout.size, block.layout.alignment, "block");
  literal.store(function.builder, blockHeader(function.module, block, /*isGlobal=*/false));
  return literal;
}

llvm::Value *loadBlockFunction(FunctionBuilder &function, llvm::Value *block) {
  const uint64_t pointerSize = function.module.model.target().pointerSize;
  return Address{block, llvm::Align(pointerSize)}
      .offsetBy(function.builder, int64_t(headerSize(pointerSize, 1)))
      .load(function.builder, function.builder.getPtrTy());
}

SharedVariable::SharedVariable(const ModuleBuilder &module, uint64_t size, llvm::Align alignment,
                               bool hasHelpers)
    : pointerSize_(module.model.target().pointerSize),
      alignment_(std::max(alignment, llvm::Align(pointerSize_))),
      offset_(int64_t(llvm::alignTo(headerSize(pointerSize_, hasHelpers ? 4 : 2), alignment))),
      cellSize_(llvm::alignTo(offset_ + size, alignment_)) {}

llvm::Value *SharedVariable::emitCell(FunctionBuilder &function, HeapHelpers helpers) const {
  llvm::IRBuilder<> &builder = function.builder;
  const Address cell = allocateBytes(function, cellSize_, alignment_, "shared");
  llvm::Constant *null = llvm::ConstantPointerNull::get(builder.getPtrTy());
  llvm::SmallVector<llvm::Constant *, 6> header{
      null, null, builder.getInt32(helpers.copy ? blockHasHelpers : 0),
      builder.getInt32(cellSize_)};
  if (helpers.copy)
    header.append({helpers.copy, helpers.dispose});
  cell.store(builder, llvm::ConstantStruct::getAnon(header));
  cell.offsetBy(builder, pointerSize_).store(builder, cell.pointer);
  function.scopes().push(
      {RunsOn::ExitAndUnwind, {}, [&function, cell](llvm::ArrayRef<llvm::Value *>, bool) {
         emitReleaseCapture(function, cell.pointer, Retained::SharedVariable);
       }});
  return cell.pointer;
}

Address SharedVariable::valueIn(llvm::IRBuilderBase &builder, llvm::Value *cell) const {
  // The heap promises no more than malloc does.
  return Address{cell, std::min(alignment_, llvm::Align(16))}.offsetBy(builder, offset_);
}

llvm::Value *SharedVariable::cellOf(llvm::IRBuilderBase &builder, Address value) const {
  return value.offsetBy(builder, -offset_).pointer;
}

llvm::Value *SharedVariable::currentCell(llvm::IRBuilderBase &builder, llvm::Value *cell) const {
  return Address{cell, llvm::Align(pointerSize_)}
      .offsetBy(builder, pointerSize_)
      .load(builder, builder.getPtrTy());
}

} // namespace tenon::emit::objc

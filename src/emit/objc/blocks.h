// Blocks, by Clang's Block ABI: literals, and the variables that they share with their function.
#pragma once

#include "emit/core/function/scopes.h"

namespace tenon::emit::objc {

/// What a captured pointer points to, for the runtime to keep alive. The values are the ABI's.
enum class Retained : uint8_t { Object = 3, Block = 7, SharedVariable = 8 };

void emitRetainCapture(FunctionBuilder &function, Address target, llvm::Value *pointer,
                       Retained kind);
void emitReleaseCapture(FunctionBuilder &function, llvm::Value *pointer, Retained kind);

/// Called when a block or a variable moves to the heap, `void (ptr target, ptr source)`, and when
/// it dies there, `void (ptr)`. Both are null if copying the bytes is enough.
struct HeapHelpers {
  llvm::Constant *copy = nullptr;
  llvm::Constant *dispose = nullptr;
};

/// Places a block's captures, one after another, behind its header.
struct BlockLayout {
  explicit BlockLayout(const ModuleBuilder &module);
  /// Returns the capture's offset.
  uint64_t add(uint64_t captureSize, llvm::Align captureAlignment);

  uint64_t size;
  llvm::Align alignment;
};

struct BlockDescription {
  /// Takes the block first.
  llvm::Constant *invoke = nullptr;
  BlockLayout layout;
  /// The Objective-C encoding of `invoke`'s type.
  std::string signature = {};
  bool returnsInMemory = false;
  HeapHelpers helpers = {};
};

/// A block without captures.
llvm::Constant *defineGlobalBlock(ModuleBuilder &module, const BlockDescription &block);
/// Makes a block in the function's frame. The caller fills in the captures.
Address emitStackBlock(FunctionBuilder &function, const BlockDescription &block);
llvm::Value *loadBlockFunction(FunctionBuilder &function, llvm::Value *block);

/// A `__block` variable lies in a cell that starts on the stack and moves to the heap with the
/// first block that does. Each cell points to the current one.
class SharedVariable {
public:
  SharedVariable(const ModuleBuilder &module, uint64_t size, llvm::Align alignment,
                 bool hasHelpers);

  /// Makes the cell, which is given up when the current scope is left.
  llvm::Value *emitCell(FunctionBuilder &function, HeapHelpers helpers) const;
  Address valueIn(llvm::IRBuilderBase &builder, llvm::Value *cell) const;
  llvm::Value *cellOf(llvm::IRBuilderBase &builder, Address value) const;
  llvm::Value *currentCell(llvm::IRBuilderBase &builder, llvm::Value *cell) const;

private:
  uint32_t pointerSize_;
  llvm::Align alignment_;
  int64_t offset_;
  uint64_t cellSize_;
};

} // namespace tenon::emit::objc

// Reading and writing an object's pointers to its virtual tables.
#pragma once

#include "emit/core/function/function_builder.h"

namespace tenon::emit {

/// The part of a module that says how accesses to table pointers are marked for alias analysis.
struct TableAccessTag {
  llvm::MDNode *tbaa = nullptr;
  /// What one pointer leads to never changes its tables. The front end then launders pointers
  /// wherever an object's type can change.
  bool isInvariant = false;
};

/// Loads the vptr, vfptr or vbptr at `place`.
llvm::Value *loadTablePointer(FunctionBuilder &function, llvm::Value *place);
void storeTablePointer(FunctionBuilder &function, llvm::Value *table, Address place);
/// The same for a pointer that keeps this value for as long as `place` leads to the object.
void storeFinalTablePointer(FunctionBuilder &function, llvm::Value *table, Address place);
/// Loads an entry of `type` that lies `offset` bytes from `table`.
llvm::Value *loadTableEntry(FunctionBuilder &function, llvm::Type *type, llvm::Value *table,
                            llvm::Value *offset);
/// Loads the function in slot `index` of the table whose pointer is at `place`.
llvm::Value *loadVirtualFunction(FunctionBuilder &function, llvm::Value *place, uint64_t index);

/// Loads the signed offset of `size` bytes that lies `entry` bytes into the table whose pointer is
/// at `place`, and widens it to the size of a pointer.
llvm::Value *loadOffsetFromTable(FunctionBuilder &function, llvm::Value *place, int64_t entry,
                                 unsigned size);

} // namespace tenon::emit

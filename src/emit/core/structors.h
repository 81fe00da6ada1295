// Small pieces that constructors, destructors and thunks are made of.
#pragma once

#include "emit/core/function_builder.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tenon::emit {

/// The flags of a Microsoft deleting destructor.
enum DeletingFlag : uint8_t { FreesStorage = 1, IsArray = 2, UsesGlobalDelete = 4 };

/// Moves `pointer`, with no promise that it stays within the object: the `this` of a Microsoft
/// virtual method may lie outside, until the prologue corrects it.
llvm::Value *displace(FunctionBuilder &function, llvm::Value *pointer, int64_t bytes);

/// Runs `emitCode` where the integer `flag` is not zero. Without a flag it always runs.
void emitIfSet(FunctionBuilder &function, llvm::Value *flag, llvm::function_ref<void()> emitCode);
/// Ends the block.
void emitTrap(FunctionBuilder &function);

} // namespace tenon::emit

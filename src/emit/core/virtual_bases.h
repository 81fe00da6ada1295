// Finding a base within an object.
#pragma once

#include "emit/core/function_builder.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tenon::abi {
struct Record;
}

namespace tenon::emit {

/// The distance in bytes, as a pointer-sized integer, from `object`, whose static type is
/// `derived`, to its virtual base `base`.
llvm::Value *loadVirtualBaseOffset(FunctionBuilder &function, llvm::Value *object,
                                   const abi::Record &derived, const abi::Record &base);

/// The place `offset` bytes into `virtualBase`, or into `object` itself if that is null.
Address locateInObject(FunctionBuilder &function, Address object, const abi::Record &record,
                       const abi::Record *virtualBase, uint64_t offset);

/// Applies `convert` to `pointer`, unless that is null: the result is then null too.
llvm::Value *convertUnlessNull(FunctionBuilder &function, llvm::Value *pointer,
                               llvm::function_ref<llvm::Value *()> convert);

} // namespace tenon::emit

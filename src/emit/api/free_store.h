// Allocation and deallocation for the C API.
#pragma once

#include "emit/api/emitter.h"

namespace tenon::emit::api {

/// The usual function is the class's own, if it has one.
enum class Allocator : uint8_t { Usual, Global };

/// Storage for one object. Null after a failure.
llvm::Value *allocateStorage(Body &body, const abi::Class &owner);
void freeStorage(Body &body, const abi::Class &owner, llvm::Value *storage, Allocator allocator);

} // namespace tenon::emit::api

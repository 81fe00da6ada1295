// The block that holds an array on the free store: its size, and the cookie with its length.
#pragma once

#include "emit/core/function_builder.h"

namespace tenon::emit {

struct ArrayElementFacts {
  uint64_t alignment = 1;
  bool needsDestruction = false;
  /// The class's usual `operator delete[]` takes a size.
  bool deleteWantsSize = false;
};

/// The bytes before the first element, or zero if the array has no cookie.
uint64_t arrayCookieSize(const ModuleBuilder &module, const ArrayElementFacts &element);
/// Records `count`, the number of innermost elements, in the cookie that `block` starts with.
void writeArrayCookie(FunctionBuilder &function, Address block, uint64_t cookieSize,
                      llvm::Value *count);
llvm::Value *readArrayCookie(FunctionBuilder &function, Address block, uint64_t cookieSize);

struct ArrayRequest {
  /// An integer of any width.
  llvm::Value *count = nullptr;
  bool isCountSigned = false;
  /// The number of initialisers.
  uint64_t minimumCount = 0;
  uint64_t elementSize = 0;
  uint64_t cookieSize = 0;
};

struct ArraySize {
  /// Both are of the type size_t.
  llvm::Value *count = nullptr;
  /// SIZE_MAX, which no allocator can supply, if the count is invalid.
  llvm::Value *bytes = nullptr;
  /// An i1: the count is negative, less than the minimum, or makes more bytes than an object has.
  llvm::Value *isInvalid = nullptr;
};

ArraySize computeArraySize(FunctionBuilder &function, const ArrayRequest &request);

/// Throws std::bad_array_new_length, and ends the block.
void throwBadArrayLength(FunctionBuilder &function);

} // namespace tenon::emit

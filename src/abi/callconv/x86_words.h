// What the conventions of 32-bit x86 share: everything travels in words of four bytes.
#pragma once

#include "abi/callconv/conventions.h"

namespace tenon::abi {

constexpr uint32_t x86Word = 4;

constexpr uint64_t wordCountOf(uint64_t size) {
  return alignUp(size, x86Word) / x86Word;
}

/// LLVM has no one type for it.
bool isX86Aggregate(const Type &type);
/// Clang passes it by its address.
bool isWideBitInt(const Type &type);

// Each of these leaves the locations to be set.
Passing x86Address(const Type &type);
Passing x86StackCopy(const Type &type, uint64_t alignment = x86Word);
/// Some bytes as the general registers that they would fill.
std::vector<Piece> wordsOf(uint64_t size);

/// How a narrow integer is widened. `type` is what `declared` is passed as.
Extension x86Extension(const Type &declared, const Type &type);
/// The grant of a scalar or an address.
Grant &grantIn(Passing &passing);
/// Whether the callee of `convention` removes the arguments from the stack.
bool popsArguments(Convention convention);

} // namespace tenon::abi

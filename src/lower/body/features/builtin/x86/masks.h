// AVX-512's masks, which are integers in the source and vectors of bits in LLVM.
#pragma once

#include "lower/body/features/builtin/table/builtin_call.h"

namespace tenon::lower {

unsigned elementCount(const llvm::Type *vector);
/// The elements from `start` on, `count` of them.
llvm::Value *sliceOf(llvm::IRBuilderBase &builder, llvm::Value *vector, unsigned start,
                     unsigned count);

/// The lowest `count` bits of an integer, as a vector.
llvm::Value *bitsOfMask(llvm::IRBuilderBase &builder, llvm::Value *mask, unsigned count);
/// The same, with a bit for each element of `vector`.
llvm::Value *bitsFor(llvm::IRBuilderBase &builder, llvm::Value *mask, const llvm::Value *vector);
/// A vector of bits as an integer of at least 8 bits.
llvm::Value *maskOfBits(llvm::IRBuilderBase &builder, llvm::Value *bits);

/// Each element comes from `chosen` if its bit is set, and else from `otherwise`. Scalars go by the
/// lowest bit.
llvm::Value *selectByMask(llvm::IRBuilderBase &builder, llvm::Value *mask, llvm::Value *chosen,
                          llvm::Value *otherwise);

} // namespace tenon::lower

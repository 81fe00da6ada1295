// Finding a virtual base at run time.
#pragma once

#include "emit/core/function_builder.h"

namespace tenon::abi {
struct Record;
}

namespace tenon::emit {

/// The distance in bytes, as a pointer-sized integer, from `object`, whose static type is
/// `derived`, to its virtual base `base`.
llvm::Value *loadVirtualBaseOffset(FunctionBuilder &function, llvm::Value *object,
                                   const abi::Record &derived, const abi::Record &base);

} // namespace tenon::emit

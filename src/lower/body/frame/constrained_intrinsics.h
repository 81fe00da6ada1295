// The intrinsics that heed the floating-point environment.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace tenon::lower {

/// The constrained variant of `id`, if it has one and the builder is to use it. Otherwise
/// `not_intrinsic`.
llvm::Intrinsic::ID constrainedIntrinsic(llvm::IRBuilderBase &builder, llvm::Intrinsic::ID id);

} // namespace tenon::lower

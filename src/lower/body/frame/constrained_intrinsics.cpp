// The intrinsics that heed the floating-point environment.
#include "lower/body/frame/constrained_intrinsics.h"

namespace tenon::lower {

llvm::Intrinsic::ID constrainedIntrinsic(llvm::IRBuilderBase &builder, llvm::Intrinsic::ID id) {
  if (!builder.getIsFPConstrained())
    return llvm::Intrinsic::not_intrinsic;
  switch (id) {
#define FUNCTION(NAME, ARGUMENTS, ROUNDS, CONSTRAINED)                                             \
  case llvm::Intrinsic::NAME:                                                                      \
    return llvm::Intrinsic::CONSTRAINED;
#include "llvm/IR/ConstrainedOps.def"
  default:
    return llvm::Intrinsic::not_intrinsic;
  }
}

} // namespace tenon::lower

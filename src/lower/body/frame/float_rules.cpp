// The floating-point rules under which the builder works.
#include "lower/body/frame/float_rules.h"

namespace tenon::lower {

void applyFloatOptions(Body &body, clang::FPOptions options) {
  llvm::FastMathFlags flags;
  flags.setAllowReassoc(options.getAllowFPReassociate());
  flags.setNoNaNs(options.getNoHonorNaNs());
  flags.setNoInfs(options.getNoHonorInfs());
  flags.setNoSignedZeros(options.getNoSignedZero());
  flags.setAllowReciprocal(options.getAllowReciprocal());
  flags.setApproxFunc(options.getAllowApproxFunc());
  flags.setAllowContract(options.allowFPContractAcrossStatement());
  body.builder.setFastMathFlags(flags);
  if (!body.builder.getIsFPConstrained())
    return;
  body.builder.setDefaultConstrainedRounding(options.getRoundingMode());
  const auto mode = options.getExceptionMode();
  body.builder.setDefaultConstrainedExcept(
      mode == clang::LangOptions::FPE_Strict    ? llvm::fp::ebStrict
      : mode == clang::LangOptions::FPE_MayTrap ? llvm::fp::ebMayTrap
                                                : llvm::fp::ebIgnore);
}

FloatRules::FloatRules(Body &body, const clang::Expr *expr) : saved_(body.builder) {
  applyFloatOptions(body, expr->getFPFeaturesInEffect(body.unit.language));
}

} // namespace tenon::lower

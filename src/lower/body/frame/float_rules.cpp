// The floating-point rules under which the builder works.
#include "lower/body/frame/float_rules.h"

#include "lower/body/frame/processor.h"

namespace tenon::lower {
namespace {

/// Instructions on bfloats know no environment, and LLVM cannot compile them as if they did.
bool computesInBFloat(const Body &body, const clang::Expr *expr) {
  const auto *vector = expr->getType()->getAs<clang::VectorType>();
  return (vector ? vector->getElementType() : expr->getType())->isBFloat16Type() &&
         (llvm::isa<clang::CallExpr>(expr) || hasBFloatOperators(body, expr->getType()));
}

} // namespace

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
  if (body.builder.getIsFPConstrained() && computesInBFloat(body, expr))
    body.builder.setIsFPConstrained(false);
}

} // namespace tenon::lower

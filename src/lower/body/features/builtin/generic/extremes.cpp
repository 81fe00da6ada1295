// IEEE 754's `maximum` and `minimum`, for which a NaN wins and -0 is less than +0.
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/frame/float_rules.h"

namespace tenon::lower {
namespace {

/// LLVM's back ends have the intrinsics only for reals of up to 64 bits.
bool hasExtremeIntrinsics(const llvm::Value *value) {
  return value->getType()->getScalarSizeInBits() <= 64;
}

llvm::Value *scalarExtreme(llvm::IRBuilderBase &builder, llvm::Intrinsic::ID which,
                           llvm::Value *left, llvm::Value *right) {
  const bool isMaximum = which == llvm::Intrinsic::maximum;
  llvm::Value *isBeyond =
      isMaximum ? builder.CreateFCmpOGT(left, right) : builder.CreateFCmpOLT(left, right);
  llvm::Value *isWinningZero = builder.CreateAnd(
      builder.CreateFCmpOEQ(left, right),
      builder.createIsFPClass(left, isMaximum ? llvm::fcPosZero : llvm::fcNegZero));
  llvm::Value *ordered =
      builder.CreateSelect(builder.CreateOr(isBeyond, isWinningZero), left, right);
  return builder.CreateSelect(builder.CreateFCmpUNO(left, right),
                              llvm::ConstantFP::getQNaN(left->getType()), ordered);
}

Lowered emitElementwiseExtreme(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  const FloatRules rules(call.body, call.expr);
  if (hasExtremeIntrinsics(values[0]))
    return builder.CreateBinaryIntrinsic(call.detail, values[0], values[1]);
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(values[0]->getType());
  if (!vector)
    return scalarExtreme(builder, call.detail, values[0], values[1]);
  llvm::Value *result = values[0];
  for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
    llvm::Value *left = builder.CreateExtractElement(values[0], lane);
    llvm::Value *right = builder.CreateExtractElement(values[1], lane);
    result =
        builder.CreateInsertElement(result, scalarExtreme(builder, call.detail, left, right), lane);
  }
  return result;
}

Lowered emitReducedExtreme(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *vector = call.value(0);
  const FloatRules rules(call.body, call.expr);
  if (hasExtremeIntrinsics(vector))
    return call.detail == llvm::Intrinsic::maximum ? builder.CreateFPMaximumReduce(vector)
                                                   : builder.CreateFPMinimumReduce(vector);
  llvm::Value *result = builder.CreateExtractElement(vector, uint64_t{0});
  for (unsigned lane = 1;
       lane < llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements(); ++lane)
    result =
        scalarExtreme(builder, call.detail, result, builder.CreateExtractElement(vector, lane));
  return result;
}

} // namespace

void addExtremeBuiltins(BuiltinTable &table) {
  table.add({
      {"elementwise_maximum", emitElementwiseExtreme, llvm::Intrinsic::maximum},
      {"elementwise_minimum", emitElementwiseExtreme, llvm::Intrinsic::minimum},
      {"reduce_maximum", emitReducedExtreme, llvm::Intrinsic::maximum},
      {"reduce_minimum", emitReducedExtreme, llvm::Intrinsic::minimum},
  });
}

} // namespace tenon::lower

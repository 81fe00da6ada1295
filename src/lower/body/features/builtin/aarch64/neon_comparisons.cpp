// NEON's comparisons, which fill a lane with ones where they hold, and selection by such masks.
#include "lower/body/features/builtin/aarch64/neon.h"

namespace tenon::lower {
namespace {

llvm::Value *maskOf(const NeonCall &call, llvm::Value *holds) {
  llvm::Type *lane = call.builder.getIntNTy(call.type->getScalarSizeInBits());
  return call.builder.CreateSExt(holds, withElements(call.result, lane));
}

/// A lone operand is compared with zero. Of floats, only equality is quiet about a quiet NaN.
template <llvm::CmpInst::Predicate ForSigned, llvm::CmpInst::Predicate ForFloats>
llvm::Value *emitNeonCompare(NeonCall &call) {
  llvm::Value *left = call.operands[0];
  llvm::Value *right =
      call.operands.size() > 1 ? call.operands[1] : llvm::Constant::getNullValue(left->getType());
  if (!call.isFloat())
    return maskOf(call,
                  call.builder.CreateICmp(
                      call.isSigned() ? ForSigned : llvm::ICmpInst::getUnsignedPredicate(ForSigned),
                      left, right));
  return maskOf(call, ForFloats == llvm::CmpInst::FCMP_OEQ
                          ? call.builder.CreateFCmp(ForFloats, left, right)
                          : call.builder.CreateFCmpS(ForFloats, left, right));
}

llvm::Value *emitNeonReversed(NeonCall &call) {
  std::swap(call.operands[0], call.operands[1]);
  return emitNeonPromoted(call);
}

llvm::Value *emitNeonTestBits(NeonCall &call) {
  return maskOf(call, call.builder.CreateIsNotNull(call.builder.CreateAnd(call.operands)));
}

/// (mask, bits for its ones, bits for its zeros)
llvm::Value *emitNeonSelectBits(NeonCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *ones = builder.CreateAnd(call.operands[0], call.operands[1]);
  return builder.CreateOr(ones,
                          builder.CreateAnd(builder.CreateNot(call.operands[0]), call.operands[2]));
}

} // namespace

llvm::ArrayRef<NeonRow> neonComparisonRows() {
  using enum llvm::CmpInst::Predicate;
  static constexpr NeonRow rows[] = {
      {"ceq{,z}", emitNeonCompare<ICMP_EQ, FCMP_OEQ>},
      {"cge{,z}", emitNeonCompare<ICMP_SGE, FCMP_OGE>},
      {"cgt{,z}", emitNeonCompare<ICMP_SGT, FCMP_OGT>},
      {"cle{,z}", emitNeonCompare<ICMP_SLE, FCMP_OLE>},
      {"clt{,z}", emitNeonCompare<ICMP_SLT, FCMP_OLT>},
      {"cage", emitNeonPromoted, "facge", "f"},
      {"cagt", emitNeonPromoted, "facgt", "f"},
      {"cale", emitNeonReversed, "facge", "f"},
      {"calt", emitNeonReversed, "facgt", "f"},
      {"tst", emitNeonTestBits},
      {"bsl", emitNeonSelectBits, "", "i"},
  };
  return rows;
}

} // namespace tenon::lower

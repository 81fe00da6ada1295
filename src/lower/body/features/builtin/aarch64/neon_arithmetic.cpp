// NEON's arithmetic that wraps or rounds: by lane, by pairs and across a vector.
#include "lower/body/features/builtin/aarch64/neon.h"

namespace tenon::lower {
namespace {

/// Polynomials over {0, 1} have no carries.
llvm::Value *emitNeonAdd(NeonCall &call) {
  llvm::Value *left = call.operands[0];
  llvm::Value *right = call.operands[1];
  if (call.kind == NeonKind::Polynomial)
    return call.builder.CreateXor(left, right);
  return call.isFloat() ? call.builder.CreateFAdd(left, right)
                        : call.builder.CreateAdd(left, right);
}

llvm::Value *emitNeonSubtract(NeonCall &call) {
  return call.isFloat() ? call.builder.CreateFSub(call.operands[0], call.operands[1])
                        : call.builder.CreateSub(call.operands[0], call.operands[1]);
}

llvm::Value *emitNeonNegate(NeonCall &call) {
  return call.isFloat() ? call.builder.CreateFNeg(call.operands[0])
                        : call.builder.CreateNeg(call.operands[0]);
}

/// The header multiplies integers itself, and vectors of more than one float.
llvm::Value *emitNeonMultiply(NeonCall &call) {
  if (call.kind == NeonKind::Polynomial)
    return call.run("pmul", call.result, call.operands);
  for (llvm::Value *&factor : call.operands)
    if (factor->getType()->isVectorTy())
      factor = call.builder.CreateExtractElement(factor, uint64_t{0});
  return call.builder.CreateFMul(call.operands[0], call.operands[1]);
}

llvm::Value *emitNeonLongMultiply(NeonCall &call) {
  if (call.result->isVectorTy())
    return call.run(call.result);
  return call.run("pmull64", nullptr, call.operands);
}

llvm::Value *emitNeonDivide(NeonCall &call) {
  return call.builder.CreateFDiv(call.operands[0], call.operands[1]);
}

/// (addend, factor, factor)
llvm::Value *emitNeonFusedAdd(NeonCall &call) {
  return call.run("llvm.fma", call.result, {call.operands[1], call.operands[2], call.operands[0]});
}

llvm::Value *emitNeonFusedSubtract(NeonCall &call) {
  call.operands[1] = call.builder.CreateFNeg(call.operands[1]);
  return emitNeonFusedAdd(call);
}

template <llvm::Value *(*Emit)(NeonCall &)> llvm::Value *emitNeonHighHalves(NeonCall &call) {
  return call.builder.CreateTrunc(
      call.builder.CreateLShr(Emit(call), call.result->getScalarSizeInBits()), call.result);
}

llvm::Value *emitNeonAccumulatePairs(NeonCall &call) {
  return call.builder.CreateAdd(call.run(call.row.intrinsic, call.result, {call.operands[1]}),
                                call.operands[0]);
}

/// The sum of a vector's two lanes.
llvm::Value *emitNeonAddPair(NeonCall &call) {
  llvm::Value *pair = call.operands[0];
  if (!call.isFloat())
    return call.builder.CreateAddReduce(pair);
  llvm::Value *first = call.builder.CreateExtractElement(pair, uint64_t{0});
  return call.builder.CreateFAdd(first, call.builder.CreateExtractElement(pair, 1));
}

/// It is defined for zero.
llvm::Value *emitNeonLeadingZeros(NeonCall &call) {
  return call.builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, call.operands[0],
                                            call.builder.getFalse());
}

} // namespace

llvm::Value *emitNeonPromoted(NeonCall &call) {
  const bool isNarrow = call.result->isIntegerTy() && call.result->getIntegerBitWidth() < 32;
  return call.run(isNarrow ? call.builder.getInt32Ty() : call.result);
}

llvm::ArrayRef<NeonRow> neonArithmeticRows() {
  static constexpr NeonRow rows[] = {
      {"add", emitNeonAdd},
      {"sub", emitNeonSubtract},
      {"neg", emitNeonNegate},
      {"mul mul_n", emitNeonMultiply},
      {"mul_lane{,q}", emitNeonByLane<emitNeonMultiply>},
      {"mull", emitNeonLongMultiply, "?mull", "n"},
      {"mulx_lane{,q}", emitNeonByLane<emitNeonIntrinsic>, "fmulx"},
      {"div", emitNeonDivide},
      {"fma", emitNeonFusedAdd},
      {"fma_lane{,q}", emitNeonByLane<emitNeonFusedAdd>},
      {"fms", emitNeonFusedSubtract},
      {"addhn", emitNeonHighHalves<emitNeonAdd>, "", "w"},
      {"subhn", emitNeonHighHalves<emitNeonSubtract>, "", "w"},
      {"raddhn rsubhn", emitNeonIntrinsic, "*", "w"},
      {"abd hadd hsub rhadd max min maxnm minnm mulx", emitNeonIntrinsic, "?*"},
      {"recpe recps recpx rsqrte rsqrts", emitNeonIntrinsic, "?*"},
      {"abd{h,s,d}", emitNeonIntrinsic, "llvm.aarch64.sisd.fabd"},
      {"abs", emitNeonIntrinsic, "abs|llvm.fabs"},
      {"sqrt", emitNeonIntrinsic, "llvm.sqrt"},

      {"cls", emitNeonIntrinsic, "cls"},
      {"clz", emitNeonLeadingZeros},
      {"cnt", emitNeonIntrinsic, "llvm.ctpop"},
      {"rbit", emitNeonIntrinsic, "llvm.bitreverse"},

      {"padd", emitNeonIntrinsic, "addp|faddp"},
      {"padd{s,d}", emitNeonAddPair},
      {"paddl", emitNeonIntrinsic, "?addlp", "n"},
      {"padal", emitNeonAccumulatePairs, "?addlp", "=n"},
      {"pmax", emitNeonIntrinsic, "?maxp"},
      {"pmin", emitNeonIntrinsic, "?minp"},
      {"pmaxnm", emitNeonIntrinsic, "fmaxnmp"},
      {"pminnm", emitNeonIntrinsic, "fminnmp"},

      {"addv", emitNeonIntrinsic, "llvm.vector.reduce.add|faddv"},
      {"addlv", emitNeonPromoted, "?addlv"},
      {"maxv pmax{s,qd}", emitNeonIntrinsic, "llvm.vector.reduce.?max|fmaxv"},
      {"minv pmin{s,qd}", emitNeonIntrinsic, "llvm.vector.reduce.?min|fminv"},
      {"maxnmv pmaxnm{s,qd}", emitNeonIntrinsic, "fmaxnmv"},
      {"minnmv pminnm{s,qd}", emitNeonIntrinsic, "fminnmv"},
  };
  return rows;
}

} // namespace tenon::lower

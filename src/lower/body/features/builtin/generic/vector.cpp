// Generic vector operations: element by element, reductions, and masked accesses.
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/frame/float_rules.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

/// The intrinsics that do one job for each kind of element.
struct ByElementKind {
  llvm::Intrinsic::ID forSigned;
  llvm::Intrinsic::ID forUnsigned;
  llvm::Intrinsic::ID forFloat = llvm::Intrinsic::not_intrinsic;
};

template <ByElementKind Intrinsics> Lowered emitByElementKind(const BuiltinCall &call) {
  const FloatRules rules(call.body, call.expr);
  BuiltinCall chosen = call;
  if (call.typeOf(0)->hasFloatingRepresentation())
    chosen.detail = Intrinsics.forFloat;
  else
    chosen.detail = call.isSigned(0) ? Intrinsics.forSigned : Intrinsics.forUnsigned;
  return emitAsOverloadedIntrinsic(chosen);
}

Lowered emitElementwiseAbsolute(const BuiltinCall &call) {
  llvm::Value *value = call.value(0);
  if (value->getType()->isFPOrFPVectorTy())
    return call.builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
  return call.builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, value, call.builder.getFalse());
}

Lowered emitElementwiseCountZeros(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Value *count = builder.CreateBinaryIntrinsic(call.detail, values[0], builder.getTrue());
  if (values.size() == 1)
    return count;
  return builder.CreateSelect(builder.CreateIsNull(values[0]), values[1], count);
}

llvm::Align elementAlignment(const BuiltinCall &call, unsigned pointerIndex) {
  return alignOf(call.body.unit, call.typeOf(pointerIndex)->getPointeeType());
}

llvm::Value *optionalValue(llvm::ArrayRef<llvm::Value *> values, unsigned index) {
  return index < values.size() ? values[index] : nullptr;
}

enum MaskedLayout : uint8_t { InPlace, Packed };

/// (mask, pointer, fallback)
Lowered emitMaskedLoad(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Align alignment = elementAlignment(call, 1);
  if (call.detail == Packed)
    return call.builder.CreateMaskedExpandLoad(call.resultType(), values[1], alignment, values[0],
                                               optionalValue(values, 2));
  return call.builder.CreateMaskedLoad(call.resultType(), values[1], alignment, values[0],
                                       optionalValue(values, 2));
}

/// (mask, vector, pointer)
Lowered emitMaskedStore(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Align alignment = elementAlignment(call, 2);
  if (call.detail == Packed)
    return call.builder.CreateMaskedCompressStore(values[1], values[2], alignment, values[0]);
  return call.builder.CreateMaskedStore(values[1], values[2], alignment, values[0]);
}

/// (mask, indices, base, fallback)
Lowered emitMaskedGather(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Value *pointers =
      call.builder.CreateGEP(call.resultType()->getScalarType(), values[2], values[1]);
  return call.builder.CreateMaskedGather(call.resultType(), pointers, elementAlignment(call, 2),
                                         values[0], optionalValue(values, 3));
}

/// (mask, indices, vector, base)
Lowered emitMaskedScatter(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Value *pointers =
      call.builder.CreateGEP(values[2]->getType()->getScalarType(), values[3], values[1]);
  return call.builder.CreateMaskedScatter(values[2], pointers, elementAlignment(call, 3),
                                          values[0]);
}

} // namespace

void addVectorBuiltins(BuiltinTable &table) {
  namespace In = llvm::Intrinsic;
  table.add({
      {"elementwise_abs", emitElementwiseAbsolute},
      {"elementwise_max", emitByElementKind<{In::smax, In::umax, In::maxnum}>},
      {"elementwise_min", emitByElementKind<{In::smin, In::umin, In::minnum}>},
      {"elementwise_add_sat", emitByElementKind<{In::sadd_sat, In::uadd_sat}>},
      {"elementwise_sub_sat", emitByElementKind<{In::ssub_sat, In::usub_sat}>},
      {"elementwise_bitreverse", emitAsOverloadedIntrinsic, In::bitreverse},
      {"elementwise_popcount", emitAsOverloadedIntrinsic, In::ctpop},
      {"elementwise_fshl", emitAsOverloadedIntrinsic, In::fshl},
      {"elementwise_fshr", emitAsOverloadedIntrinsic, In::fshr},
      {"elementwise_clzg", emitElementwiseCountZeros, In::ctlz},
      {"elementwise_ctzg", emitElementwiseCountZeros, In::cttz},
      {"reduce_max",
       emitByElementKind<{In::vector_reduce_smax, In::vector_reduce_umax, In::vector_reduce_fmax}>},
      {"reduce_min",
       emitByElementKind<{In::vector_reduce_smin, In::vector_reduce_umin, In::vector_reduce_fmin}>},
      {"reduce_add", emitAsOverloadedIntrinsic, In::vector_reduce_add},
      {"reduce_mul", emitAsOverloadedIntrinsic, In::vector_reduce_mul},
      {"reduce_and", emitAsOverloadedIntrinsic, In::vector_reduce_and},
      {"reduce_or", emitAsOverloadedIntrinsic, In::vector_reduce_or},
      {"reduce_xor", emitAsOverloadedIntrinsic, In::vector_reduce_xor},
      {"masked_load", emitMaskedLoad, InPlace},
      {"masked_expand_load", emitMaskedLoad, Packed},
      {"masked_store", emitMaskedStore, InPlace},
      {"masked_compress_store", emitMaskedStore, Packed},
      {"masked_gather", emitMaskedGather},
      {"masked_scatter", emitMaskedScatter},
  });
}

} // namespace tenon::lower

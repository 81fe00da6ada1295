// x86 builtins that convert elements under a mask: (source, fallback, mask), and at times a
// rounding.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"
#include "lower/body/frame/float_rules.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

bool asksForRounding(llvm::ArrayRef<llvm::Value *> values) {
  return values.size() > 3 && !isCurrentRounding(values[3]);
}

/// The row has the intrinsic that takes a rounding.
Lowered emitIntegersToReals(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Type *type = values[1]->getType();
  const FloatRules rules(call.body, call.expr);
  llvm::Value *reals = nullptr;
  if (asksForRounding(values))
    reals = builder.CreateIntrinsic(type, call.detail, {values[0], values[3]});
  else if (call.detail == llvm::Intrinsic::x86_avx512_sitofp_round)
    reals = builder.CreateSIToFP(values[0], type);
  else
    reals = builder.CreateUIToFP(values[0], type);
  return selectByMask(builder, values[2], reals, values[1]);
}

/// The source's type calls the halves integers, and may have more of them than are converted.
Lowered emitHalvesToFloats(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  if (asksForRounding(values))
    return callInstruction(call, "avx512.mask.vcvtph2ps.512", values);
  llvm::Type *type = values[1]->getType();
  llvm::Value *halves = builder.CreateBitCast(sliceOf(builder, values[0], 0, elementCount(type)),
                                              type->getWithNewType(builder.getHalfTy()));
  const FloatRules rules(call.body, call.expr);
  return selectByMask(builder, values[2], builder.CreateFPExt(halves, type), values[1]);
}

/// The narrowest form fills only half of its result, so the instruction applies the mask itself.
Lowered emitFloatsToBrainFloats(const BuiltinCall &call) {
  const auto values = call.values();
  const uint64_t width = values[0]->getType()->getPrimitiveSizeInBits();
  if (width == 128)
    return callInstruction(call, "avx512bf16.mask.cvtneps2bf16.128", values);
  return selectByMask(
      call.builder, values[2],
      callInstruction(call, "avx512bf16.cvtneps2bf16." + llvm::Twine(width), values[0]), values[1]);
}

Lowered emitTruncateElements(const BuiltinCall &call) {
  const auto values = call.values();
  return selectByMask(call.builder, values[2],
                      call.builder.CreateTrunc(values[0], values[1]->getType()), values[1]);
}

/// Truncating needs no direction, and LLVM crashes if "no exceptions" comes with the current one.
Lowered emitSaturatingTruncation(const BuiltinCall &call) {
  auto values = call.values();
  if (asksForRounding(values))
    values.back() = call.builder.getInt32(noExceptions);
  const std::string name = call.body.ast.BuiltinInfo.getName(call.id);
  return callInstruction(call, llvm::Intrinsic::getIntrinsicForClangBuiltin("x86", name), values);
}

} // namespace

void addX86ConversionBuiltins(BuiltinTable &table) {
  namespace In = llvm::Intrinsic;
  table.add(
      {
          {"cvtdq2ps512 cvtqq2{ps,pd}512 vcvtw2ph{128,256,512} vcvtdq2ph{256,512} vcvtqq2ph512",
           emitIntegersToReals, In::x86_avx512_sitofp_round},
          {"cvtudq2ps512 cvtuqq2{ps,pd}512 vcvtuw2ph{128,256,512} vcvtudq2ph{256,512} "
           "vcvtuqq2ph512",
           emitIntegersToReals, In::x86_avx512_uitofp_round},
          {"vcvtph2ps{,256,512}", emitHalvesToFloats},
          {"cvtneps2bf16_{128,256,512}", emitFloatsToBrainFloats},
          {"vcvttp{s,d}2{dq,udq,qq,uqq}s512_round vcvttps2ibs512", emitSaturatingTruncation},
          {"pmov{wb,qd}512", emitTruncateElements},
          // Without AVX-512BW only these instructions can apply a mask to bytes and words.
          {"pmovdb512", emitAsIntrinsic, In::x86_avx512_mask_pmov_db_512},
          {"pmovdw512", emitAsIntrinsic, In::x86_avx512_mask_pmov_dw_512},
          {"pmovqw512", emitAsIntrinsic, In::x86_avx512_mask_pmov_qw_512},
      },
      "_mask");
}

} // namespace tenon::lower

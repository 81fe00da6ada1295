// x86 builtins for arithmetic on reals. With the current rounding it is LLVM's plain arithmetic.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"
#include "lower/body/frame/constrained_intrinsics.h"
#include "lower/body/frame/float_rules.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

llvm::Value *firstElement(llvm::IRBuilderBase &builder, llvm::Value *vector) {
  return builder.CreateExtractElement(vector, uint64_t{0});
}

/// Calls a generic intrinsic, or its variant that heeds the floating-point environment.
llvm::Value *applyPlain(const BuiltinCall &call, llvm::Intrinsic::ID plain, llvm::Value *value) {
  const FloatRules rules(call.body, call.expr);
  const llvm::Intrinsic::ID constrained = constrainedIntrinsic(call.builder, plain);
  if (constrained == llvm::Intrinsic::not_intrinsic)
    return call.builder.CreateUnaryIntrinsic(plain, value);
  return call.builder.CreateConstrainedFPCall(
      llvm::Intrinsic::getOrInsertDeclaration(&call.body.module.ir, constrained, value->getType()),
      value);
}

/// (vector, rounding), or (upper elements, operand, rounding). The row has the instruction, which
/// is needed unless the direction is fixed and an inexact result goes unreported.
Lowered emitRoundToInteger(const BuiltinCall &call) {
  namespace In = llvm::Intrinsic;
  constexpr In::ID byDirection[] = {In::roundeven, In::floor, In::ceil, In::trunc};
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  const unsigned rounding = immediateOf(values.back());
  if ((rounding & (currentDirection | noExceptions)) != noExceptions)
    return builder.CreateIntrinsic(call.detail, values);
  const In::ID plain = byDirection[rounding % 4];
  if (values.size() == 2)
    return applyPlain(call, plain, values[0]);
  return builder.CreateInsertElement(
      values[0], applyPlain(call, plain, firstElement(builder, values[1])), uint64_t{0});
}

/// (vector, rounding)
Lowered emitPackedSquareRoot(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Type *type = values[0]->getType();
  if (isCurrentRounding(values[1]))
    return applyPlain(call, llvm::Intrinsic::sqrt, values[0]);
  return callInstruction(call, avx512Family(type) + ".sqrt" + vectorSuffix(type), values);
}

/// (upper elements, operand, fallback, mask, rounding). The row has the intrinsic that rounds.
Lowered emitScalarSquareRoot(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  if (!isCurrentRounding(values[4]))
    return builder.CreateIntrinsic(call.detail, values);
  llvm::Value *root = applyPlain(call, llvm::Intrinsic::sqrt, firstElement(builder, values[1]));
  return builder.CreateInsertElement(
      values[0], selectByMask(builder, values[3], root, firstElement(builder, values[2])),
      uint64_t{0});
}

/// What a fused operation on (factor, factor, addend, mask, rounding) yields where its mask is
/// clear.
enum MaskedOff : uint8_t { KeepsFactor = 0, KeepsAddend = 2, GivesZero };
enum class Fusion : uint8_t { Add, Subtract, AddSubtract, SubtractAdd };

llvm::Value *fuse(const BuiltinCall &call, Fusion fusion, llvm::ArrayRef<llvm::Value *> operands,
                  llvm::Value *rounding) {
  llvm::IRBuilder<> &builder = call.builder;
  const FloatRules rules(call.body, call.expr);
  checkRounding(call, rounding, RoundingOperand::HasDirection);
  const bool negates = fusion == Fusion::Subtract || fusion == Fusion::SubtractAdd;
  const bool alternates = fusion == Fusion::AddSubtract || fusion == Fusion::SubtractAdd;
  llvm::Value *addend = negates ? builder.CreateFNeg(operands[2]) : operands[2];
  if (!alternates && isCurrentRounding(rounding))
    return builder.CreateFMA(operands[0], operands[1], addend);
  const llvm::Type *type = addend->getType();
  const std::string suffix =
      type->isVectorTy() ? vectorSuffix(type) : ".f" + llvm::utostr(type->getScalarSizeInBits());
  return callInstruction(call,
                         avx512Family(type) + (alternates ? ".vfmaddsub" : ".vfmadd") + suffix,
                         {operands[0], operands[1], addend, rounding});
}

llvm::Value *fuseByMask(const BuiltinCall &call, Fusion fusion,
                        llvm::ArrayRef<llvm::Value *> values) {
  llvm::Value *fused = fuse(call, fusion, values, values[4]);
  return selectByMask(call.builder, values[3], fused,
                      call.detail == GivesZero ? llvm::Constant::getNullValue(fused->getType())
                                               : values[call.detail]);
}

template <Fusion Kind> Lowered emitPackedFusion(const BuiltinCall &call) {
  return fuseByMask(call, Kind, call.values());
}

/// The upper elements are those of the operand that the instruction overwrites.
template <Fusion Kind> Lowered emitScalarFusion(const BuiltinCall &call) {
  auto values = call.values();
  llvm::Value *overwritten = values[call.detail == KeepsAddend ? KeepsAddend : KeepsFactor];
  for (llvm::Value *&operand : llvm::MutableArrayRef(values).take_front(3))
    operand = firstElement(call.builder, operand);
  return call.builder.CreateInsertElement(overwritten, fuseByMask(call, Kind, values), uint64_t{0});
}

// Each element of a complex fusion is a pair of halves. The instruction keeps the addend where its
// mask is clear, and a scalar one copies the upper elements of the factor.

template <llvm::Intrinsic::ID Instruction>
Lowered emitPackedComplexFusion(const BuiltinCall &call) {
  const auto values = call.values();
  return selectByMask(call.builder, values[3], call.builder.CreateIntrinsic(Instruction, values),
                      values[KeepsFactor]);
}

template <llvm::Intrinsic::ID Instruction>
Lowered emitScalarComplexFusion(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Value *fused = builder.CreateIntrinsic(Instruction, values);
  if (call.detail == KeepsAddend)
    return builder.CreateShuffleVector(fused, values[KeepsAddend], {0, 5, 6, 7});
  return selectByMask(builder, builder.CreateAnd(values[3], 1), fused, values[KeepsFactor]);
}

Lowered emitZeroingComplexFusion(const BuiltinCall &call) {
  checkRounding(call, call.builder.getInt64(call.constant(4)), RoundingOperand::HasDirection);
  return emitAsIntrinsic(call);
}

/// Intel leaves the order of a reduction open, and the extreme of a vector that holds a NaN.
Lowered emitUnorderedReduction(const BuiltinCall &call) {
  const auto values = call.values();
  const FloatRules rules(call.body, call.expr);
  llvm::FastMathFlags &flags = call.builder.getFastMathFlags();
  if (values.size() > 1)
    flags.setAllowReassoc();
  else
    flags.setNoNaNs();
  return call.builder.CreateIntrinsic(call.detail, {values.back()->getType()}, values);
}

/// LLVM would reduce 32 halves with narrower instructions, which need AVX-512VL, and crash without
/// it. The row has the instruction for 512 bits.
Lowered emitExtremeOfHalves(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *extremes = call.value(0);
  const unsigned count = elementCount(extremes->getType());
  for (unsigned distance = count / 2; distance != 0; distance /= 2) {
    const auto partners = llvm::map_to_vector(
        llvm::seq(count), [&](unsigned index) { return static_cast<int>(index ^ distance); });
    extremes = builder.CreateIntrinsic(call.detail,
                                       {extremes, builder.CreateShuffleVector(extremes, partners),
                                        builder.getInt32(currentDirection)});
  }
  return firstElement(builder, extremes);
}

} // namespace

void addX86RealBuiltins(BuiltinTable &table) {
  namespace In = llvm::Intrinsic;
  table.add({
      {"roundps", emitRoundToInteger, In::x86_sse41_round_ps},
      {"roundpd", emitRoundToInteger, In::x86_sse41_round_pd},
      {"roundss", emitRoundToInteger, In::x86_sse41_round_ss},
      {"roundsd", emitRoundToInteger, In::x86_sse41_round_sd},
      {"roundps256", emitRoundToInteger, In::x86_avx_round_ps_256},
      {"roundpd256", emitRoundToInteger, In::x86_avx_round_pd_256},
      {"sqrt{ph,ps,pd}512", emitPackedSquareRoot},
      {"sqrtsh_round_mask", emitScalarSquareRoot, In::x86_avx512fp16_mask_sqrt_sh},
      {"sqrtss_round_mask", emitScalarSquareRoot, In::x86_avx512_mask_sqrt_ss},
      {"sqrtsd_round_mask", emitScalarSquareRoot, In::x86_avx512_mask_sqrt_sd},
  });
  for (const auto &[ending, maskedOff] :
       {std::pair{"_mask", KeepsFactor}, {"_mask3", KeepsAddend}, {"_maskz", GivesZero}})
    table.add(
        {
            {"vfmadd{ph,ps,pd}512", emitPackedFusion<Fusion::Add>, maskedOff},
            {"vfmsub{ph,ps,pd}512", emitPackedFusion<Fusion::Subtract>, maskedOff},
            {"vfmaddsub{ph,ps,pd}512", emitPackedFusion<Fusion::AddSubtract>, maskedOff},
            {"vfmsubadd{ph,ps,pd}512", emitPackedFusion<Fusion::SubtractAdd>, maskedOff},
            {"vfmadd{sh,ss,sd}3", emitScalarFusion<Fusion::Add>, maskedOff},
            {"vfmsub{sh,ss,sd}3", emitScalarFusion<Fusion::Subtract>, maskedOff},
        },
        ending);
  constexpr auto scalarComplex = emitScalarComplexFusion<In::x86_avx512fp16_mask_vfmadd_csh>;
  constexpr auto scalarConjugate = emitScalarComplexFusion<In::x86_avx512fp16_mask_vfcmadd_csh>;
  table.add({
      {"vfmaddcph512_mask", emitPackedComplexFusion<In::x86_avx512fp16_mask_vfmadd_cph_512>},
      {"vfcmaddcph512_mask", emitPackedComplexFusion<In::x86_avx512fp16_mask_vfcmadd_cph_512>},
      {"vfmaddcsh_round_mask", scalarComplex, KeepsFactor},
      {"vfmaddcsh_round_mask3", scalarComplex, KeepsAddend},
      {"vfmaddcsh_maskz", emitZeroingComplexFusion, In::x86_avx512fp16_maskz_vfmadd_csh},
      {"vfcmaddcsh_maskz", emitZeroingComplexFusion, In::x86_avx512fp16_maskz_vfcmadd_csh},
      {"vfcmaddcsh_round_mask", scalarConjugate, KeepsFactor},
      {"vfcmaddcsh_round_mask3", scalarConjugate, KeepsAddend},
  });
  table.add(
      {
          {"reduce_fadd", emitUnorderedReduction, In::vector_reduce_fadd},
          {"reduce_fmul", emitUnorderedReduction, In::vector_reduce_fmul},
          {"reduce_fmax", emitUnorderedReduction, In::vector_reduce_fmax},
          {"reduce_fmin", emitUnorderedReduction, In::vector_reduce_fmin},
      },
      "_{ph128,ph256,ps512,pd512}");
  table.add({
      {"reduce_fadd_ph512", emitUnorderedReduction, In::vector_reduce_fadd},
      {"reduce_fmul_ph512", emitUnorderedReduction, In::vector_reduce_fmul},
      {"reduce_fmax_ph512", emitExtremeOfHalves, In::x86_avx512fp16_max_ph_512},
      {"reduce_fmin_ph512", emitExtremeOfHalves, In::x86_avx512fp16_min_ph_512},
  });
}

} // namespace tenon::lower

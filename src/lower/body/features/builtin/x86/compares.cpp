// x86 builtins that compare or classify elements.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"
#include "lower/body/frame/float_rules.h"
#include "lower/body/frame/processor.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

using Compare = llvm::CmpInst;

/// The predicates of cmpps, by its immediate. Bit 4 only chooses whether a quiet NaN signals.
constexpr Compare::Predicate realPredicates[] = {
    Compare::FCMP_OEQ, Compare::FCMP_OLT, Compare::FCMP_OLE, Compare::FCMP_UNO,
    Compare::FCMP_UNE, Compare::FCMP_UGE, Compare::FCMP_UGT, Compare::FCMP_ORD,
    Compare::FCMP_UEQ, Compare::FCMP_ULT, Compare::FCMP_ULE, Compare::FCMP_FALSE,
    Compare::FCMP_ONE, Compare::FCMP_OGE, Compare::FCMP_OGT, Compare::FCMP_TRUE,
};
/// Those of vpcmp and of XOP's vpcom. LLVM has "never" and "always" only for reals.
using IntegerPredicates = std::array<Compare::Predicate, 8>;
constexpr IntegerPredicates avx512Predicates = {
    Compare::ICMP_EQ, Compare::ICMP_ULT, Compare::ICMP_ULE, Compare::FCMP_FALSE,
    Compare::ICMP_NE, Compare::ICMP_UGE, Compare::ICMP_UGT, Compare::FCMP_TRUE,
};
constexpr IntegerPredicates xopPredicates = {
    Compare::ICMP_ULT, Compare::ICMP_ULE, Compare::ICMP_UGT,   Compare::ICMP_UGE,
    Compare::ICMP_EQ,  Compare::ICMP_NE,  Compare::FCMP_FALSE, Compare::FCMP_TRUE,
};

llvm::Value *compareElements(llvm::IRBuilderBase &builder, Compare::Predicate predicate,
                             llvm::ArrayRef<llvm::Value *> operands) {
  if (predicate == Compare::FCMP_FALSE || predicate == Compare::FCMP_TRUE)
    return llvm::ConstantInt::getBool(Compare::makeCmpResultType(operands[0]->getType()),
                                      predicate == Compare::FCMP_TRUE);
  return builder.CreateCmp(predicate, operands[0], operands[1]);
}

enum ElementSign : uint8_t { UnsignedElements, SignedElements };

/// (left, right, immediate)
llvm::Value *compareIntegers(const BuiltinCall &call, const IntegerPredicates &predicates,
                             llvm::ArrayRef<llvm::Value *> values) {
  Compare::Predicate predicate = predicates[immediateOf(values[2]) % predicates.size()];
  if (call.detail == SignedElements && Compare::isUnsigned(predicate))
    predicate = llvm::ICmpInst::getSignedPredicate(predicate);
  return compareElements(call.builder, predicate, values);
}

/// An instruction that yields a mask clears the bits that its own mask lacks.
llvm::Value *keptByMask(const BuiltinCall &call, llvm::Value *bits, llvm::Value *mask) {
  return maskOfBits(call.builder, call.builder.CreateAnd(bits, bitsFor(call.builder, mask, bits)));
}

Lowered emitIntegerCompareToMask(const BuiltinCall &call) {
  const auto values = call.values();
  return keptByMask(call, compareIntegers(call, avx512Predicates, values), values[3]);
}

Lowered emitXopCompare(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateSExt(compareIntegers(call, xopPredicates, values),
                                 values[0]->getType());
}

llvm::Intrinsic::ID packedCompareInstruction(const llvm::Type *vector) {
  const bool isWide = vector->getPrimitiveSizeInBits() == 256;
  if (vector->getScalarType()->isFloatTy())
    return isWide ? llvm::Intrinsic::x86_avx_cmp_ps_256 : llvm::Intrinsic::x86_sse_cmp_ps;
  return isWide ? llvm::Intrinsic::x86_avx_cmp_pd_256 : llvm::Intrinsic::x86_sse2_cmp_pd;
}

/// The immediate is the third argument, or else the row's. SSE would ignore all but three bits.
uint64_t predicateImmediate(const BuiltinCall &call) {
  const uint64_t immediate = call.argumentCount() > 2 ? call.constant(2) : call.detail;
  if (immediate > 7 && !hasProcessorFeature(call.body, "avx"))
    call.body.unit.error(call.expr->getExprLoc(), "a predicate above 7 needs target feature avx");
  return immediate;
}

Lowered emitPackedCompare(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  const uint64_t immediate = predicateImmediate(call);
  auto *type = llvm::cast<llvm::VectorType>(values[0]->getType());
  const FloatRules rules(call.body, call.expr);
  if (builder.getIsFPConstrained())
    return builder.CreateIntrinsic(packedCompareInstruction(type),
                                   {values[0], values[1], builder.getInt8(immediate)});
  llvm::Value *holds = compareElements(builder, realPredicates[immediate % 16], values);
  return builder.CreateSExt(holds, llvm::VectorType::getInteger(type));
}

Lowered emitScalarCompare(const BuiltinCall &call) {
  const auto values = call.values();
  const bool isFloat = values[0]->getType()->getScalarType()->isFloatTy();
  return call.builder.CreateIntrinsic(
      isFloat ? llvm::Intrinsic::x86_sse_cmp_ss : llvm::Intrinsic::x86_sse2_cmp_sd,
      {values[0], values[1], call.builder.getInt8(predicateImmediate(call))});
}

/// (left, right, immediate, mask), and at 512 bits whether to suppress exceptions. Only the
/// instruction itself can say which elements raise one. Those on bfloat16 never do.
Lowered emitRealCompareToMask(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Type *type = values[0]->getType();
  const FloatRules rules(call.body, call.expr);
  if (values.size() > 4)
    checkRounding(call, values[4], RoundingOperand::SuppressesOnly);
  const bool exceptionsMatter =
      call.builder.getIsFPConstrained() || (values.size() > 4 && !isCurrentRounding(values[4]));
  if (exceptionsMatter && !type->getScalarType()->isBFloatTy())
    return maskOfBits(
        call.builder,
        callInstruction(call, avx512Family(type) + ".mask.cmp" + vectorSuffix(type), values));
  return keptByMask(
      call, compareElements(call.builder, realPredicates[immediateOf(values[2]) % 16], values),
      values[3]);
}

/// (vector, classes, mask)
Lowered emitClassifyToMask(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Type *type = values[0]->getType();
  const std::string name =
      type->getScalarType()->isBFloatTy()
          ? "avx10.fpclass.bf16." + llvm::utostr(type->getPrimitiveSizeInBits())
          : (avx512Family(type) + ".fpclass" + vectorSuffix(type)).str();
  return keptByMask(call, callInstruction(call, name, {values[0], values[1]}), values[2]);
}

/// (bits, indices, mask)
Lowered emitPickBitsToMask(const BuiltinCall &call) {
  const auto values = call.values();
  const uint64_t width = values[0]->getType()->getPrimitiveSizeInBits();
  return keptByMask(
      call,
      callInstruction(call, "avx512.vpshufbitqmb." + llvm::Twine(width), {values[0], values[1]}),
      values[2]);
}

/// (left, right, pointer to left's mask, pointer to right's)
Lowered emitIntersect(const BuiltinCall &call) {
  llvm::Value *left = call.value(0);
  llvm::Value *right = call.value(1);
  const std::array outputs{call.address(2), call.address(3)};
  llvm::Value *both =
      callInstruction(call, "avx512.vp2intersect" + vectorSuffix(left->getType()), {left, right});
  for (const auto [index, output] : llvm::enumerate(outputs))
    output.store(call.builder,
                 maskOfBits(call.builder, call.builder.CreateExtractValue(both, index)));
  return Operand();
}

} // namespace

void addX86CompareBuiltins(BuiltinTable &table) {
  unsigned immediate = 0;
  for (const char *name :
       {"cmpeq", "cmplt", "cmple", "cmpunord", "cmpneq", "cmpnlt", "cmpnle", "cmpord"}) {
    table.add({{name, emitPackedCompare, immediate}}, "{ps,pd}");
    table.add({{name, emitScalarCompare, immediate}}, "{ss,sd}");
    ++immediate;
  }
  table.add({
      {"cmp{ps,pd}{,256}", emitPackedCompare},
      {"cmp{ss,sd}", emitScalarCompare},
      {"vpcom{b,w,d,q}", emitXopCompare, SignedElements},
      {"vpcomu{b,w,d,q}", emitXopCompare, UnsignedElements},
      {"vp2intersect_{d,q}_{128,256,512}", emitIntersect},
  });
  table.add(
      {
          {"cmp{b,w,d,q}", emitIntegerCompareToMask, SignedElements},
          {"ucmp{b,w,d,q}", emitIntegerCompareToMask, UnsignedElements},
          {"cmp{ph,ps,pd} vcmpbf16", emitRealCompareToMask},
          {"fpclass{ph,ps,pd} vfpclassbf16", emitClassifyToMask},
          {"vpshufbitqmb", emitPickBitsToMask},
      },
      "{128,256,512}_mask");
}

} // namespace tenon::lower

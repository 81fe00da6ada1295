// Asking Linux what an AArch64 processor can do.
#include "lower/body/features/builtin/aarch64/cpu.h"

#include "base/check.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

namespace tenon::lower {
namespace {

/// The keys of the auxiliary vector.
enum CapabilityWord : uint8_t { Hwcap = 16, Hwcap2 = 26 };

struct Capability {
  llvm::AArch64::CPUFeatures feature;
  CapabilityWord word;
  uint64_t bits;
};

/// The bits of <asm/hwcap.h> that each of the ACLE's features needs.
llvm::ArrayRef<Capability> capabilities() {
  using enum llvm::AArch64::CPUFeatures;
  constexpr auto bit = [](unsigned index) { return uint64_t{1} << index; };
  static constexpr Capability table[] = {
      {FEAT_FP, Hwcap, bit(0)},
      {FEAT_SIMD, Hwcap, bit(1)},
      {FEAT_PMULL, Hwcap, bit(3) | bit(4)},
      {FEAT_SHA2, Hwcap, bit(5) | bit(6)},
      {FEAT_CRC, Hwcap, bit(7)},
      {FEAT_LSE, Hwcap, bit(8)},
      {FEAT_FP16, Hwcap, bit(9) | bit(10)},
      {FEAT_RDM, Hwcap, bit(12)},
      {FEAT_JSCVT, Hwcap, bit(13)},
      {FEAT_FCMA, Hwcap, bit(14)},
      {FEAT_RCPC, Hwcap, bit(15)},
      {FEAT_DPB, Hwcap, bit(16)},
      {FEAT_SHA3, Hwcap, bit(17) | bit(21)},
      {FEAT_SM4, Hwcap, bit(18) | bit(19)},
      {FEAT_DOTPROD, Hwcap, bit(20)},
      {FEAT_SVE, Hwcap, bit(22)},
      {FEAT_FP16FML, Hwcap, bit(23)},
      {FEAT_DIT, Hwcap, bit(24)},
      {FEAT_RCPC2, Hwcap, bit(26)},
      {FEAT_FLAGM, Hwcap, bit(27)},
      {FEAT_SSBS2, Hwcap, bit(28)},
      {FEAT_SB, Hwcap, bit(29)},
      {FEAT_DPB2, Hwcap2, bit(0)},
      {FEAT_SVE2, Hwcap2, bit(1)},
      {FEAT_SVE_PMULL128, Hwcap2, bit(2) | bit(3)},
      {FEAT_SVE_BITPERM, Hwcap2, bit(4)},
      {FEAT_SVE_SHA3, Hwcap2, bit(5)},
      {FEAT_SVE_SM4, Hwcap2, bit(6)},
      {FEAT_FLAGM2, Hwcap2, bit(7)},
      {FEAT_FRINTTS, Hwcap2, bit(8)},
      {FEAT_SVE_F32MM, Hwcap2, bit(10)},
      {FEAT_SVE_F64MM, Hwcap2, bit(11)},
      {FEAT_I8MM, Hwcap2, bit(13)},
      {FEAT_BF16, Hwcap2, bit(14)},
      {FEAT_RNG, Hwcap2, bit(16)},
      {FEAT_BTI, Hwcap2, bit(17)},
      {FEAT_MEMTAG2, Hwcap2, bit(18)},
      {FEAT_SME, Hwcap2, bit(23)},
      {FEAT_SME_I64, Hwcap2, bit(24)},
      {FEAT_SME_F64, Hwcap2, bit(25)},
      {FEAT_WFXT, Hwcap2, bit(31)},
      {FEAT_CSSC, Hwcap2, bit(34)},
      {FEAT_SME2, Hwcap2, bit(37)},
      {FEAT_MOPS, Hwcap2, bit(43)},
      {FEAT_RCPC3, Hwcap2, bit(46)},
  };
  return table;
}

/// Tests for `features` and all that they build on. `read` gives a word, if that is needed.
llvm::Value *emitCapabilityTest(llvm::IRBuilderBase &builder,
                                llvm::ArrayRef<llvm::StringRef> features,
                                llvm::function_ref<llvm::Value *(CapabilityWord)> read) {
  llvm::APInt wanted = llvm::AArch64::getCpuSupportsMask(features);
  llvm::Value *hasAll = builder.getTrue();
  for (const CapabilityWord word : {Hwcap, Hwcap2}) {
    uint64_t bits = 0;
    for (const Capability &capability : capabilities())
      if (capability.word == word && wanted[capability.feature]) {
        bits |= capability.bits;
        wanted.clearBit(capability.feature);
      }
    if (bits != 0)
      hasAll = builder.CreateAnd(
          builder.CreateICmpEQ(builder.CreateAnd(read(word), bits), builder.getInt64(bits)),
          hasAll);
  }
  check(wanted.isZero(), "each of the ACLE's features has its bits among the capabilities");
  return hasAll;
}

Lowered emitSupportsCapabilities(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  if (!call.body.ast.getTargetInfo().validateCpuSupports(call.text(0)))
    return builder.getFalse();
  llvm::SmallVector<llvm::StringRef, 4> features;
  for (const llvm::StringRef feature : llvm::split(call.text(0), '+'))
    features.push_back(feature.trim());
  return emitCapabilityTest(builder, features, [&](CapabilityWord word) {
    llvm::CallBase *answer = call.body.scopes().callNothrow(
        call.body.module.runtimeFunction("__getauxval", builder.getInt64Ty(),
                                         {builder.getInt64Ty()}, {llvm::Attribute::NoUnwind}),
        {builder.getInt64(word)});
    // These two keys always have a value, and it never changes.
    answer->setDoesNotAccessMemory();
    answer->addFnAttr(llvm::Attribute::WillReturn);
    return answer;
  });
}

} // namespace

llvm::FunctionType *resolverTypeOfAArch64(emit::ModuleBuilder &module) {
  return llvm::FunctionType::get(module.pointerType(), {module.sizeType(), module.pointerType()},
                                 /*isVarArg=*/false);
}

/// As in <sys/ifunc.h>: a bit of the first word says that the pointer leads to a size and both
/// words.
llvm::Value *emitResolverTest(Body &resolver, llvm::ArrayRef<llvm::StringRef> features) {
  constexpr uint64_t hasPointer = uint64_t{1} << 62;
  constexpr uint64_t offsetOfSecond = 16;
  llvm::IRBuilder<> &builder = resolver.builder;
  return emitCapabilityTest(builder, features, [&](CapabilityWord word) -> llvm::Value * {
    llvm::Value *first = resolver.ir.getArg(0);
    if (word == Hwcap)
      return first;
    const Address none = resolver.allocate(builder.getInt64Ty(), "none");
    none.store(builder, builder.getInt64(0));
    llvm::Value *second =
        builder.CreatePtrAdd(resolver.ir.getArg(1), builder.getInt64(offsetOfSecond));
    llvm::Value *isGiven = builder.CreateIsNotNull(builder.CreateAnd(first, hasPointer));
    return builder.CreateLoad(builder.getInt64Ty(),
                              builder.CreateSelect(isGiven, second, none.pointer));
  });
}

void addAArch64CpuBuiltins(BuiltinTable &table) {
  table.add({
      {"cpu_supports", emitSupportsCapabilities},
      {"__clear_cache", emitAsIntrinsic, llvm::Intrinsic::clear_cache},
  });
}

} // namespace tenon::lower

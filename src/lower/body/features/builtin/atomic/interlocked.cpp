// Microsoft's interlocked operations and bit tests. Each assumes an object aligned to its size.
#include "lower/body/features/builtin/atomic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace tenon::lower {
namespace {

constexpr auto fullBarrier = llvm::AtomicOrdering::SequentiallyConsistent;

llvm::AtomicRMWInst::BinOp operationOf(const BuiltinCall &call) {
  return static_cast<llvm::AtomicRMWInst::BinOp>(call.detail);
}

llvm::Value *interlock(const BuiltinCall &call, llvm::Value *object, llvm::Value *operand) {
  return call.builder.CreateAtomicRMW(operationOf(call), object, operand, std::nullopt,
                                      fullBarrier);
}

Lowered emitInterlockedUpdate(const BuiltinCall &call) {
  const auto values = call.values();
  return interlock(call, values[0], values[1]);
}

/// Unlike the other operations, these yield the new value.
Lowered emitInterlockedStep(const BuiltinCall &call) {
  llvm::Value *one = llvm::ConstantInt::get(call.resultType(), 1);
  return llvm::buildAtomicRMWValue(operationOf(call), call.builder,
                                   interlock(call, call.value(0), one), one);
}

std::pair<llvm::Value *, llvm::Value *> interlockedSwap(llvm::IRBuilderBase &builder,
                                                        llvm::Value *object, llvm::Value *expected,
                                                        llvm::Value *desired) {
  llvm::AtomicCmpXchgInst *swap = builder.CreateAtomicCmpXchg(
      object, expected, desired, std::nullopt, fullBarrier, fullBarrier);
  swap->setVolatile(true);
  return splitPair(builder, swap);
}

/// (object, desired, expected)
Lowered emitInterlockedSwap(const BuiltinCall &call) {
  const auto values = call.values();
  return interlockedSwap(call.builder, values[0], values[2], values[1]).first;
}

/// MSVC uses the instruction for any processor, where LLVM would take a lock that other code does
/// not know of. rbx may be the frame's base pointer, which assembly must not clobber.
Lowered emitWideSwapInstruction(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Type *half = builder.getInt64Ty();
  const Address low{values[3], llvm::Align(8)};
  const Address high = low.offsetBy(builder, 8);
  llvm::Value *results = callAssembly(
      call, llvm::StructType::get(half, half, half, builder.getInt8Ty()),
      "xchgq %rbx, %rsi\nlock cmpxchg16b (%rdi)\nxchgq %rbx, %rsi",
      "={ax},={dx},={si},={@ccz},0,1,2,{cx},{di},~{memory},~{flags}",
      {low.load(builder, half), high.load(builder, half), values[2], values[1], values[0]});
  low.store(builder, builder.CreateExtractValue(results, 0));
  high.store(builder, builder.CreateExtractValue(results, 1));
  return builder.CreateExtractValue(results, 3);
}

/// (object, desired high half, desired low half, pointer to expected). The last always receives
/// what was found.
Lowered emitInterlockedWideSwap(const BuiltinCall &call) {
  if (call.target().architecture == abi::Architecture::X86_64 &&
      !call.body.ast.getTargetInfo().hasFeature("cx16"))
    return emitWideSwapInstruction(call);
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Type *wide = builder.getInt128Ty();
  llvm::Value *high = builder.CreateShl(builder.CreateZExt(values[1], wide), 64);
  llvm::Value *desired = builder.CreateOr(high, builder.CreateZExt(values[2], wide));
  const Address expected{values[3], llvm::Align(8)};
  const auto [found, succeeded] =
      interlockedSwap(builder, values[0], expected.load(builder, wide), desired);
  expected.store(builder, found);
  return succeeded;
}

/// A bit in an array of words. Its index is signed, and may reach beyond the first word.
struct BitInArray {
  explicit BitInArray(const BuiltinCall &call) {
    llvm::IRBuilder<> &builder = call.builder;
    const auto values = call.values();
    type = values[1]->getType();
    const unsigned width = type->getIntegerBitWidth();
    word = builder.CreateGEP(type, values[0], builder.CreateAShr(values[1], llvm::Log2_32(width)));
    mask =
        builder.CreateShl(llvm::ConstantInt::get(type, 1), builder.CreateAnd(values[1], width - 1));
    operand = operationOf(call) == llvm::AtomicRMWInst::And ? builder.CreateNot(mask) : mask;
  }

  llvm::Value *isSetIn(llvm::IRBuilderBase &builder, llvm::Value *bits) const {
    return builder.CreateIsNotNull(builder.CreateAnd(bits, mask));
  }

  llvm::Type *type;
  llvm::Value *word;
  llvm::Value *mask;
  /// What the word is combined with, to change the bit.
  llvm::Value *operand;
};

Lowered emitBitTest(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const BitInArray bit(call);
  llvm::Value *before = builder.CreateLoad(bit.type, bit.word);
  if (operationOf(call) != llvm::AtomicRMWInst::BAD_BINOP)
    builder.CreateStore(llvm::buildAtomicRMWValue(operationOf(call), builder, before, bit.operand),
                        bit.word);
  return bit.isSetIn(builder, before);
}

Lowered emitInterlockedBitTest(const BuiltinCall &call) {
  const BitInArray bit(call);
  return bit.isSetIn(call.builder, interlock(call, bit.word, bit.operand));
}

/// Volatile accesses that order nothing, whatever `volatile` means elsewhere.
Lowered emitIsoVolatileLoad(const BuiltinCall &call) {
  llvm::LoadInst *access =
      call.builder.CreateLoad(call.resultType(), call.value(0), /*isVolatile=*/true);
  access->setAtomic(llvm::AtomicOrdering::Monotonic);
  return access;
}

Lowered emitIsoVolatileStore(const BuiltinCall &call) {
  const auto values = call.values();
  call.builder.CreateStore(values[1], values[0], /*isVolatile=*/true)
      ->setAtomic(llvm::AtomicOrdering::Monotonic);
  return Operand();
}

} // namespace

void addInterlockedBuiltins(BuiltinTable &table) {
  using Rmw = llvm::AtomicRMWInst;
  table.add({
      {"_InterlockedAnd{8,16,,64}", emitInterlockedUpdate, Rmw::And},
      {"_InterlockedOr{8,16,,64}", emitInterlockedUpdate, Rmw::Or},
      {"_InterlockedXor{8,16,,64}", emitInterlockedUpdate, Rmw::Xor},
      {"_InterlockedExchangeAdd{8,16,,64}", emitInterlockedUpdate, Rmw::Add},
      {"_InterlockedExchangeSub{8,16,,64}", emitInterlockedUpdate, Rmw::Sub},
      {"_InterlockedExchange{8,16,,64,Pointer}", emitInterlockedUpdate, Rmw::Xchg},
      {"_InterlockedIncrement{16,,64}", emitInterlockedStep, Rmw::Add},
      {"_InterlockedDecrement{16,,64}", emitInterlockedStep, Rmw::Sub},
      {"_InterlockedCompareExchange{8,16,,64,Pointer,Pointer_nf}", emitInterlockedSwap},
      {"_InterlockedCompareExchange128", emitInterlockedWideSwap},
      {"_bittest{,64}", emitBitTest, Rmw::BAD_BINOP},
      {"_bittestandset{,64}", emitBitTest, Rmw::Or},
      {"_bittestandreset{,64}", emitBitTest, Rmw::And},
      {"_bittestandcomplement{,64}", emitBitTest, Rmw::Xor},
      {"_interlockedbittestandset{,64}{,_acq,_rel,_nf}", emitInterlockedBitTest, Rmw::Or},
      {"_interlockedbittestandreset{,64}{,_acq,_rel,_nf}", emitInterlockedBitTest, Rmw::And},
      {"__iso_volatile_load{8,16,32,64}", emitIsoVolatileLoad},
      {"__iso_volatile_store{8,16,32,64}", emitIsoVolatileStore},
  });
}

} // namespace tenon::lower

// x86 builtins for the integer and system instructions, Microsoft's among them.
#include "lower/body/access/load_store.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/features/builtin/x86/rows.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

/// An intrinsic with two results, of which `Stored` goes through the builtin's last argument.
template <unsigned Stored> Lowered emitWithOutput(const BuiltinCall &call) {
  llvm::SmallVector<llvm::Value *, 3> inputs;
  for (unsigned index = 0; index + 1 < call.argumentCount(); ++index)
    inputs.push_back(call.value(index));
  const Address output = call.address(inputs.size());
  llvm::Value *results = call.builder.CreateIntrinsic(call.detail, inputs);
  output.store(call.builder, call.builder.CreateExtractValue(results, Stored));
  return call.builder.CreateExtractValue(results, 1 - Stored);
}

/// An instruction that takes its 64-bit operand in edx and eax.
Lowered emitWithSplitOperand(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Value *high = builder.CreateTrunc(builder.CreateLShr(values[1], 32), builder.getInt32Ty());
  llvm::Value *low = builder.CreateTrunc(values[1], builder.getInt32Ty());
  return builder.CreateIntrinsic(call.detail, {values[0], high, low});
}

Lowered emitReadControlStatus(const BuiltinCall &call) {
  const Address slot = call.body.allocate(call.builder.getInt32Ty(), "mxcsr");
  call.builder.CreateIntrinsic(llvm::Intrinsic::x86_sse_stmxcsr, {slot.pointer});
  return slot.load(call.builder, call.builder.getInt32Ty());
}

Lowered emitWriteControlStatus(const BuiltinCall &call) {
  llvm::Value *value = call.value(0);
  const Address slot = call.body.allocate(call.builder.getInt32Ty(), "mxcsr");
  slot.store(call.builder, value);
  return call.builder.CreateIntrinsic(llvm::Intrinsic::x86_sse_ldmxcsr, {slot.pointer});
}

Lowered emitCountAllZeros(const BuiltinCall &call) {
  return call.builder.CreateBinaryIntrinsic(call.detail, call.value(0), call.builder.getFalse());
}

/// A prefetch hint has the locality in its two low bits, and then one for writing.
constexpr unsigned hintAllCaches = 3;
constexpr unsigned hintForWriting = 4;
enum CacheKind : uint8_t { InstructionCache, DataCache };

template <CacheKind Cache> Lowered emitHintedPrefetch(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *address = call.value(0);
  const std::optional<uint64_t> hint =
      call.argumentCount() > 1 ? call.tryConstant(1) : std::optional<uint64_t>(call.detail);
  if (!hint) {
    call.body.unit.error(call.argument(1)->getExprLoc(), "a prefetch hint must be a constant");
    return Operand();
  }
  const bool forWriting = Cache == DataCache && (*hint & hintForWriting) != 0;
  return builder.CreateIntrinsic(llvm::Intrinsic::prefetch, {address->getType()},
                                 {address, builder.getInt32(forWriting ? 1 : 0),
                                  builder.getInt32(*hint & hintAllCaches),
                                  builder.getInt32(Cache)});
}

/// rbx may be the frame's base pointer, which an assembly statement must not clobber.
Lowered emitCpuid(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const Address output = call.address(0);
  llvm::Value *leaf = call.value(1);
  llvm::Value *subleaf = call.argumentCount() > 2 ? call.value(2) : builder.getInt32(0);
  llvm::Type *word = builder.getInt32Ty();
  const std::string swap =
      call.body.module.sizeType() == word ? "xchgl %ebx, $1" : "xchgq %rbx, ${1:q}";
  llvm::Value *registers =
      callAssembly(call, llvm::StructType::get(word, word, word, word), swap + "\ncpuid\n" + swap,
                   "={ax},=r,={cx},={dx},0,2", {leaf, subleaf});
  for (unsigned index = 0; index < 4; ++index)
    output.offsetBy(builder, int64_t{4} * index)
        .store(builder, builder.CreateExtractValue(registers, index));
  return Operand();
}

Lowered emitAssertionInterrupt(const BuiltinCall &call) {
  return callAssembly(call, call.builder.getVoidTy(), "int $$0x2c", "", {});
}

/// LLVM's address spaces for the segment registers.
enum Segment : uint16_t { SegmentGs = 256, SegmentFs = 257 };

Lowered emitSegmentRead(const BuiltinCall &call) {
  llvm::Value *place =
      call.builder.CreateIntToPtr(call.value(0), call.builder.getPtrTy(call.detail));
  return call.builder.CreateLoad(call.resultType(), place, /*isVolatile=*/true);
}

Lowered emitBarrier(const BuiltinCall &call) {
  return call.builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, call.detail);
}

Lowered emitStoreBytes(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateMemSet(values[0], values[1], values[2], llvm::Align(1),
                                   /*isVolatile=*/true);
}

Lowered emitReturnAddressSlot(const BuiltinCall &call) {
  return call.builder.CreateIntrinsic(call.builder.getPtrTy(),
                                      llvm::Intrinsic::addressofreturnaddress, {});
}

/// (pointer to index, bits). The index is left alone if no bit is set.
Lowered emitBitScan(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const LValue output = call.pointee(0);
  llvm::Value *bits = call.value(1);
  llvm::Value *anySet = builder.CreateIsNotNull(bits);
  llvm::BasicBlock *found = call.body.makeBlock("scan.found");
  llvm::BasicBlock *done = call.body.makeBlock("scan.done");
  builder.CreateCondBr(anySet, found, done);

  call.body.enter(found);
  llvm::Value *index = builder.CreateBinaryIntrinsic(call.detail, bits, builder.getTrue());
  if (call.detail == llvm::Intrinsic::ctlz)
    index = builder.CreateXor(index, bits->getType()->getIntegerBitWidth() - 1);
  store(call.body, builder.CreateTrunc(index, builder.getInt32Ty()), output);
  call.body.enter(done);
  return anySet;
}

llvm::Value *fullProduct(const BuiltinCall &call) {
  const auto widened = [&](unsigned index) {
    llvm::Value *factor = call.value(index);
    return call.builder.CreateIntCast(
        factor, llvm::cast<llvm::IntegerType>(factor->getType())->getExtendedType(),
        call.isSigned(index));
  };
  llvm::Value *left = widened(0);
  return call.builder.CreateMul(left, widened(1));
}

/// Yields as much of the product as the result holds. A third argument receives the high half.
Lowered emitFullProduct(const BuiltinCall &call) {
  llvm::Value *product = fullProduct(call);
  if (call.argumentCount() > 2)
    store(call.body,
          call.builder.CreateTrunc(call.builder.CreateLShr(product, 64), call.resultType()),
          call.pointee(2));
  return product;
}

Lowered emitHighProduct(const BuiltinCall &call) {
  return call.builder.CreateLShr(fullProduct(call), 64);
}

/// (low half, high half, amount)
Lowered emitDoubleShift(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Type *type = values[0]->getType();
  return call.builder.CreateIntrinsic(
      call.detail, {type}, {values[1], values[0], call.builder.CreateZExt(values[2], type)});
}

} // namespace

void addX86ScalarBuiltins(BuiltinTable &table) {
  namespace In = llvm::Intrinsic;
  table.add({
      {"addcarryx_u32", emitWithOutput<1>, In::x86_addcarry_32},
      {"addcarryx_u64", emitWithOutput<1>, In::x86_addcarry_64},
      {"subborrow_u32", emitWithOutput<1>, In::x86_subborrow_32},
      {"subborrow_u64", emitWithOutput<1>, In::x86_subborrow_64},
      {"rdrand16_step", emitWithOutput<0>, In::x86_rdrand_16},
      {"rdrand32_step", emitWithOutput<0>, In::x86_rdrand_32},
      {"rdrand64_step", emitWithOutput<0>, In::x86_rdrand_64},
      {"rdseed16_step", emitWithOutput<0>, In::x86_rdseed_16},
      {"rdseed32_step", emitWithOutput<0>, In::x86_rdseed_32},
      {"rdseed64_step", emitWithOutput<0>, In::x86_rdseed_64},
      {"rdtscp", emitWithOutput<1>, In::x86_rdtscp},
      {"__rdtsc", emitAsIntrinsic, In::x86_rdtsc},
      {"xsave", emitWithSplitOperand, In::x86_xsave},
      {"xsave64", emitWithSplitOperand, In::x86_xsave64},
      {"xsavec", emitWithSplitOperand, In::x86_xsavec},
      {"xsavec64", emitWithSplitOperand, In::x86_xsavec64},
      {"xsaveopt", emitWithSplitOperand, In::x86_xsaveopt},
      {"xsaveopt64", emitWithSplitOperand, In::x86_xsaveopt64},
      {"xsaves", emitWithSplitOperand, In::x86_xsaves},
      {"xsaves64", emitWithSplitOperand, In::x86_xsaves64},
      {"xrstor", emitWithSplitOperand, In::x86_xrstor},
      {"xrstor64", emitWithSplitOperand, In::x86_xrstor64},
      {"xrstors", emitWithSplitOperand, In::x86_xrstors},
      {"xrstors64", emitWithSplitOperand, In::x86_xrstors64},
      {"{,_}xsetbv", emitWithSplitOperand, In::x86_xsetbv},
      {"{,_}xgetbv", emitAsIntrinsic, In::x86_xgetbv},
      {"stmxcsr _mm_getcsr", emitReadControlStatus},
      {"ldmxcsr _mm_setcsr", emitWriteControlStatus},
      {"lzcnt_u{16,32,64}", emitCountAllZeros, In::ctlz},
      {"tzcnt_u{16,32,64}", emitCountAllZeros, In::cttz},
      {"_mm_clflush", emitAsIntrinsic, In::x86_sse2_clflush},
      {"_mm_lfence", emitAsIntrinsic, In::x86_sse2_lfence},
      {"_mm_mfence", emitAsIntrinsic, In::x86_sse2_mfence},
      {"_mm_sfence", emitAsIntrinsic, In::x86_sse_sfence},
      {"_mm_pause", emitAsIntrinsic, In::x86_sse2_pause},
      {"_mm_prefetch _m_prefetch", emitHintedPrefetch<DataCache>, hintAllCaches},
      {"_m_prefetchw", emitHintedPrefetch<DataCache>, hintAllCaches | hintForWriting},
      {"prefetchi", emitHintedPrefetch<InstructionCache>},
  });
  table.add({
      {"__cpuid{,ex}", emitCpuid},
      {"__int2c", emitAssertionInterrupt},
      {"__ud2", emitAsIntrinsic, In::trap},
      {"__readgs{byte,word,dword,qword}", emitSegmentRead, SegmentGs},
      {"__readfs{byte,word,dword,qword}", emitSegmentRead, SegmentFs},
      {"_{Read,Write,ReadWrite}Barrier", emitBarrier, llvm::SyncScope::SingleThread},
      {"__faststorefence", emitBarrier, llvm::SyncScope::System},
      {"__stosb", emitStoreBytes},
      {"_AddressOfReturnAddress", emitReturnAddressSlot},
      {"_BitScanForward{,64}", emitBitScan, In::cttz},
      {"_BitScanReverse{,64}", emitBitScan, In::ctlz},
      {"__emul{,u} _{,u}mul128", emitFullProduct},
      {"__{,u}mulh", emitHighProduct},
      {"__shiftleft128", emitDoubleShift, In::fshl},
      {"__shiftright128", emitDoubleShift, In::fshr},
  });
}

} // namespace tenon::lower

// AArch64's builtins for memory: exclusive and 64-byte accesses, tags and prefetching.
#include "lower/body/features/builtin/aarch64/operands.h"
#include "lower/body/features/builtin/aarch64/rows.h"
#include "lower/types/types.h"

#include "llvm/IR/IntrinsicsAArch64.h"

namespace tenon::lower {
namespace {

/// An exclusive access moves the bytes of an object as one integer.
llvm::IntegerType *exclusiveBitsOf(const BuiltinCall &call, clang::QualType type) {
  return call.builder.getIntNTy(8 * sizeOf(call.body.unit, type));
}

void setAccessedType(llvm::CallInst *access, llvm::Type *type) {
  access->addParamAttr(
      access->arg_size() - 1,
      llvm::Attribute::get(access->getContext(), llvm::Attribute::ElementType, type));
}

/// The row's intrinsic loads up to 8 bytes, and `Pair` loads 16.
template <llvm::Intrinsic::ID Pair> Lowered emitExclusiveLoad(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const clang::QualType type = call.expr->getType();
  if (type->isAnyComplexType())
    return call.refuse();
  llvm::IntegerType *integer = exclusiveBitsOf(call, type);
  llvm::Value *pointer = call.value(0);
  llvm::Value *bits = nullptr;
  if (integer->getBitWidth() == 128) {
    bits = joinWords(builder, builder.CreateIntrinsic(Pair, {pointer}));
  } else {
    llvm::CallInst *word = callMatching(builder, call.detail, builder.getInt64Ty(), {pointer});
    setAccessedType(word, integer);
    bits = builder.CreateTrunc(word, integer);
  }
  llvm::Value *stored = builder.CreateBitOrPointerCast(bits, memoryType(call.body.unit, type));
  return toValueForm(call.body.unit, builder, stored, type);
}

/// (value, address). The result is zero if the value was stored.
template <llvm::Intrinsic::ID Pair> Lowered emitExclusiveStore(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  if (call.typeOf(0)->isAnyComplexType())
    return call.refuse();
  llvm::IntegerType *integer = exclusiveBitsOf(call, call.typeOf(0));
  llvm::Value *bits = builder.CreateBitOrPointerCast(
      toMemoryForm(call.body.unit, builder, call.value(0), call.typeOf(0)), integer);
  llvm::Value *pointer = call.value(1);
  llvm::Value *low = builder.CreateZExtOrTrunc(bits, builder.getInt64Ty());
  if (integer->getBitWidth() == 128)
    return callMatching(builder, Pair, nullptr, {low, builder.CreateLShr(bits, 64), pointer});
  llvm::CallInst *status = callMatching(builder, call.detail, builder.getInt32Ty(), {low, pointer});
  setAccessedType(status, integer);
  return status;
}

/// (address, array of eight words)
Lowered emitLoad64Bytes(const BuiltinCall &call) {
  llvm::Value *source = call.value(0);
  const Address words = call.address(1);
  storeMembers(call.builder, call.builder.CreateIntrinsic(llvm::Intrinsic::aarch64_ld64b, {source}),
               words);
  return Operand();
}

Lowered emitStore64Bytes(const BuiltinCall &call) {
  llvm::SmallVector<llvm::Value *, 9> operands{call.value(0)};
  const Address words = call.address(1);
  for (int64_t offset = 0; offset < 64; offset += 8)
    operands.push_back(
        words.offsetBy(call.builder, offset).load(call.builder, call.builder.getInt64Ty()));
  return call.builder.CreateIntrinsic(call.detail, operands);
}

/// The pointer gives both the address and the tag, or what the loaded tag is put into.
Lowered emitTagAccess(const BuiltinCall &call) {
  llvm::Value *pointer = call.value(0);
  return call.builder.CreateIntrinsic(call.detail, {pointer, pointer});
}

/// RPRFM's four bits for a reuse distance: 15 for up to 32 KiB, one less for each doubling, and 0
/// for one that is unknown or beyond 512 MiB.
llvm::Value *reuseDistanceCode(llvm::IRBuilderBase &builder, llvm::Value *bytes) {
  llvm::Value *last = builder.CreateSub(bytes, builder.getInt64(1));
  llvm::Value *zeros = builder.CreateBinaryIntrinsic(
      llvm::Intrinsic::ctlz, builder.CreateOr(last, 32 * 1024 - 1), builder.getFalse());
  return builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, zeros, builder.getInt64(64 - 30));
}

/// (address, access, policy, length, count, stride, reuse distance). The instruction takes the last
/// four in one register.
Lowered emitRangePrefetch(const BuiltinCall &call) {
  const uint64_t field = llvm::maskTrailingOnes<uint64_t>(22);
  const uint64_t blocks =
      (call.constant(3) & field) | (call.constant(4) - 1) << 22 | (call.constant(5) & field) << 38;
  llvm::Value *address = call.value(0);
  llvm::Value *reuse = call.builder.CreateShl(reuseDistanceCode(call.builder, call.value(6)), 60);
  return call.builder.CreateIntrinsic(
      llvm::Intrinsic::aarch64_range_prefetch,
      {address, foldedValue(call, 1), foldedValue(call, 2), call.builder.CreateOr(reuse, blocks)});
}

} // namespace

void addAArch64AccessBuiltins(BuiltinTable &table) {
  using enum llvm::Intrinsic::AARCH64Intrinsics;
  table.add({
      {"arm_ldrex", emitExclusiveLoad<aarch64_ldxp>, aarch64_ldxr},
      {"arm_ldaex", emitExclusiveLoad<aarch64_ldaxp>, aarch64_ldaxr},
      {"arm_strex", emitExclusiveStore<aarch64_stxp>, aarch64_stxr},
      {"arm_stlex", emitExclusiveStore<aarch64_stlxp>, aarch64_stlxr},
      {"arm_clrex", emitAsIntrinsic, aarch64_clrex},
      {"arm_ld64b", emitLoad64Bytes},
      {"arm_st64b", emitStore64Bytes, aarch64_st64b},
      {"arm_st64bv", emitStore64Bytes, aarch64_st64bv},
      {"arm_st64bv0", emitStore64Bytes, aarch64_st64bv0},
      {"arm_irg", emitWithImmediates, aarch64_irg},
      {"arm_addg", emitWithImmediates, aarch64_addg},
      {"arm_gmi", emitWithImmediates, aarch64_gmi},
      {"arm_subp", emitWithImmediates, aarch64_subp},
      {"arm_ldg", emitTagAccess, aarch64_ldg},
      {"arm_stg", emitTagAccess, aarch64_stg},
      {"arm_mops_memset_tag", emitAsIntrinsic, aarch64_mops_memset_tag},
      {"arm_prefetch", emitWithImmediates, aarch64_prefetch},
      {"arm_range_prefetch", emitWithImmediates, aarch64_range_prefetch},
      {"arm_range_prefetch_x", emitRangePrefetch},
  });
}

} // namespace tenon::lower

// x86 builtins that load, store or pack the elements that a mask picks.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

enum VectorAlignment : uint8_t { Unaligned, AlignedToSize };

llvm::Align alignmentOf(const BuiltinCall &call, const llvm::Value *vector) {
  return llvm::Align(call.detail == Unaligned ? 1
                                              : vector->getType()->getPrimitiveSizeInBits() / 8);
}

/// (pointer, fallback, mask)
Lowered emitLoadByMask(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateMaskedLoad(values[1]->getType(), values[0],
                                       alignmentOf(call, values[1]),
                                       bitsFor(call.builder, values[2], values[1]), values[1]);
}

/// (pointer, vector, mask)
Lowered emitStoreByMask(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateMaskedStore(values[1], values[0], alignmentOf(call, values[1]),
                                        bitsFor(call.builder, values[2], values[1]));
}

Lowered emitExpandingLoad(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateMaskedExpandLoad(values[1]->getType(), values[0], std::nullopt,
                                             bitsFor(call.builder, values[2], values[1]),
                                             values[1]);
}

Lowered emitCompressingStore(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateMaskedCompressStore(values[1], values[0], std::nullopt,
                                                bitsFor(call.builder, values[2], values[1]));
}

/// (vector, fallback, mask)
Lowered emitRepack(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateIntrinsic(
      call.detail, {values[0]->getType()},
      {values[0], values[1], bitsFor(call.builder, values[2], values[0])});
}

/// The row names the argument that holds the data. The third always holds the indices.
enum IndexedData : uint8_t { Gathered = 0, Scattered = 3 };

/// LLVM names the forms below 512 bits as the builtins are named, and the others by mnemonic.
Lowered emitIndexedAccess(const BuiltinCall &call) {
  const auto values = call.values();
  const llvm::Type *data = values[call.detail]->getType();
  const llvm::Type *indices = values[2]->getType();
  if (data->getPrimitiveSizeInBits() < 512 && indices->getPrimitiveSizeInBits() < 512) {
    std::string name = shortName(call);
    return callInstruction(call, "avx512.mask." + name.insert(name.size() - 2, "."), values);
  }
  llvm::StringRef elements = elementSuffix(data);
  if (data->isIntOrIntVectorTy())
    elements = data->getScalarSizeInBits() == 64 ? "pq" : "pi";
  const llvm::StringRef operation = call.detail == Gathered ? "gather." : "scatter.";
  return callInstruction(
      call, "avx512.mask." + operation + elementSuffix(indices) + elements + ".512", values);
}

} // namespace

void addX86MemoryBuiltins(BuiltinTable &table) {
  table.add(
      {
          {"load{ups,upd,dquqi,dquhi,dqusi,dqudi}", emitLoadByMask, Unaligned},
          {"load{aps,apd} movdqa{32,64}load", emitLoadByMask, AlignedToSize},
          {"store{ups,upd,dquqi,dquhi,dqusi,dqudi}", emitStoreByMask, Unaligned},
          {"store{aps,apd} movdqa{32,64}store", emitStoreByMask, AlignedToSize},
      },
      "{128,256,512}_mask");
  table.add(
      {
          {"expandload", emitExpandingLoad},
          {"compressstore", emitCompressingStore},
          {"expand", emitRepack, llvm::Intrinsic::x86_avx512_mask_expand},
          {"compress", emitRepack, llvm::Intrinsic::x86_avx512_mask_compress},
      },
      "{qi,hi,si,di,sf,df}{128,256,512}_mask");
  table.add({
      {"load{sbf16,sh,ss,sd}128_mask", emitLoadByMask, Unaligned},
      {"store{sbf16,sh,ss,sd}128_mask", emitStoreByMask, Unaligned},
      {"gather3{siv,div}{2d,4d,4s,8s}{f,i} gather{siv,div}{8d,16s}{f,i}", emitIndexedAccess,
       Gathered},
      {"scatter{siv,div}{2d,4d,8d,4s,8s,16s}{f,i}", emitIndexedAccess, Scattered},
  });
}

} // namespace tenon::lower

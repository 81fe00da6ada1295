// NEON's conversions between widths, between floats and integers, and to whole numbers.
#include "lower/body/features/builtin/aarch64/neon.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/FormatVariadic.h"

namespace tenon::lower {
namespace {

/// A conversion is named for its result, and then for its source or else `v`. Gives the result and
/// `source` those types, and the call the kind of the integer among them.
llvm::Value *&typeAsNamed(NeonCall &call, llvm::Value *&source) {
  llvm::LLVMContext &context = call.builder.getContext();
  llvm::Type *to = neonElementNamed(context, call.suffixes.front());
  llvm::Type *from = neonElementNamed(context, call.suffixes.back());
  if (!from)
    from = to->isIntegerTy() ? floatOfWidth(context, to->getScalarSizeInBits())
                             : call.type->getScalarType();
  call.result = withElements(call.result, to);
  source = call.builder.CreateBitCast(source, withElements(source->getType(), from));
  const auto isUnsigned = [](llvm::StringRef suffix) { return suffix.starts_with("u"); };
  if (call.kind != NeonKind::Unsigned)
    call.kind = llvm::any_of(call.suffixes, isUnsigned) ? NeonKind::Unsigned : NeonKind::Signed;
  return source;
}

llvm::Value *emitNeonNamedConversion(NeonCall &call) {
  typeAsNamed(call, call.operands[0]);
  return call.run(call.result);
}

/// A float that is out of an integer's range saturates, where C's conversion is undefined.
llvm::Value *emitNeonConvert(NeonCall &call) {
  llvm::Value *source = typeAsNamed(call, call.operands[0]);
  if (call.result->isIntOrIntVectorTy())
    return call.run("fcvtz?", call.result, {source});
  if (source->getType()->isIntOrIntVectorTy())
    return call.isSigned() ? call.builder.CreateSIToFP(source, call.result)
                           : call.builder.CreateUIToFP(source, call.result);
  return call.result->getScalarSizeInBits() < source->getType()->getScalarSizeInBits()
             ? call.builder.CreateFPTrunc(source, call.result)
             : call.builder.CreateFPExt(source, call.result);
}

/// Between a half and a fixed-point number of 32 or 64 bits. For the intrinsics LLVM selects the
/// instruction for 16 bits, which gives other values.
llvm::Value *convertHalfInAssembly(NeonCall &call, llvm::Type *integer) {
  const bool isFromHalf = integer == call.result;
  const std::string text = llvm::formatv(
      isFromHalf ? "fcvtz{0} ${{0:{1}}, ${{1:h}, #{2}" : "{0}cvtf ${{0:h}, ${{1:{1}}, #{2}",
      static_cast<char>(call.kind), integer->isIntegerTy(32) ? 'w' : 'x', call.takeImmediate());
  return callAssembly(call.builtin, call.result, text, isFromHalf ? "=r,w" : "=w,r", call.operands);
}

/// (number, bits of fraction)
llvm::Value *emitNeonFixedPoint(NeonCall &call) {
  llvm::Value *&source = typeAsNamed(call, call.operands[0]);
  for (const auto &[real, integer] :
       {std::pair(source->getType(), call.result), std::pair(call.result, source->getType())})
    if (real->isHalfTy() && !integer->isIntegerTy(16))
      return convertHalfInAssembly(call, integer);
  if (call.result->isIntOrIntVectorTy())
    return call.run("vcvtfp2fx?",
                    call.result->isIntegerTy(16) ? call.builder.getInt32Ty() : call.result,
                    call.operands);
  if (source->getType()->isIntegerTy(16))
    source = call.builder.CreateIntCast(source, call.builder.getInt32Ty(), call.isSigned());
  return call.run("vcvtfx?2fp", call.result, call.operands);
}

llvm::Value *narrowToBFloats(NeonCall &call) {
  llvm::Value *source = typeAsNamed(call, call.operands.back());
  return call.builder.CreateFPTrunc(source,
                                    source->getType()->getWithNewType(call.builder.getBFloatTy()));
}

llvm::Value *emitNeonLowBFloats(NeonCall &call) {
  llvm::Value *low = narrowToBFloats(call);
  return joinVectors(call.builder, low, llvm::Constant::getNullValue(low->getType()));
}

llvm::Value *emitNeonHighBFloats(NeonCall &call) {
  llvm::Value *low =
      call.builder.CreateShuffleVector(call.operands[0], llvm::createSequentialMask(0, 4, 0));
  return joinVectors(call.builder, low, narrowToBFloats(call));
}

llvm::Value *emitNeonResize(NeonCall &call) {
  return call.builder.CreateIntCast(call.operands[0], call.result, call.isSigned());
}

} // namespace

llvm::ArrayRef<NeonRow> neonConversionRows() {
  static constexpr NeonRow rows[] = {
      {"movl", emitNeonResize, "", "n"},
      {"movn", emitNeonResize, "", "w"},
      {"cvt", emitNeonConvert},
      {"cvt_n", emitNeonFixedPoint},
      {"cvt_low", emitNeonLowBFloats},
      {"cvt_high", emitNeonHighBFloats},
      {"cvt{a,m,n,p}", emitNeonNamedConversion, "f*?"},
      {"cvtx", emitNeonNamedConversion, "fcvtxn"},
      {"cvtxd", emitNeonIntrinsic, "llvm.aarch64.sisd.fcvtxn"},

      {"rnd", emitNeonIntrinsic, "llvm.trunc"},
      {"rnda", emitNeonIntrinsic, "llvm.round"},
      {"rndi", emitNeonIntrinsic, "llvm.nearbyint"},
      {"rndm", emitNeonIntrinsic, "llvm.floor"},
      {"rndn", emitNeonIntrinsic, "llvm.roundeven"},
      {"rndp", emitNeonIntrinsic, "llvm.ceil"},
      {"rndx", emitNeonIntrinsic, "llvm.rint"},
      {"rnd32x", emitNeonIntrinsic, "frint32x"},
      {"rnd32z", emitNeonIntrinsic, "frint32z"},
      {"rnd64x", emitNeonIntrinsic, "frint64x"},
      {"rnd64z", emitNeonIntrinsic, "frint64z"},
  };
  return rows;
}

} // namespace tenon::lower

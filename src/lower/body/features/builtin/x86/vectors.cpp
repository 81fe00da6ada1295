// x86 vector builtins that multiply, rotate or combine integers, or that ignore the elements' type.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"

namespace tenon::lower {
namespace {

/// Multiplies the low halves of 64-bit elements, extended by the shift that the row names.
Lowered emitWideningMultiply(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Type *type = call.resultType();
  const auto lowHalves = [&](unsigned index) {
    llvm::Value *raised = builder.CreateShl(builder.CreateBitCast(call.value(index), type), 32);
    return builder.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(call.detail), raised,
                               llvm::ConstantInt::get(type, 32));
  };
  llvm::Value *left = lowHalves(0);
  return builder.CreateMul(left, lowHalves(1));
}

/// (vector, amount) rotates. (kept, shifted in, amount) shifts a pair.
Lowered emitFunnelByImmediate(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Type *type = values[0]->getType();
  llvm::Value *high = values[0];
  llvm::Value *low = values[values.size() - 2];
  if (call.detail == llvm::Intrinsic::fshr)
    std::swap(high, low);
  return call.builder.CreateIntrinsic(
      call.detail, {type}, {high, low, llvm::ConstantInt::get(type, immediateOf(values.back()))});
}

enum LogicMasking : uint8_t { MergesFirst, Zeroes };

/// (three vectors, truth table, mask)
Lowered emitTernaryLogic(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Type *type = values[0]->getType();
  llvm::Value *combined = callInstruction(call, "avx512.pternlog" + vectorSuffix(type),
                                          llvm::ArrayRef(values).drop_back());
  return selectByMask(call.builder, values.back(), combined,
                      call.detail == Zeroes ? llvm::Constant::getNullValue(type) : values[0]);
}

/// Stores an integer, or a vector's first element, past the caches.
Lowered emitStreamingStore(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Value *value = values[1];
  if (value->getType()->isVectorTy())
    value = call.builder.CreateExtractElement(value, uint64_t{0});
  markNontemporal(call.builder, *call.builder.CreateAlignedStore(value, values[0], llvm::Align(1)));
  return Operand();
}

/// Any value will do, but it must be the same at every use, which LLVM's undef is not.
Lowered emitUnspecifiedVector(const BuiltinCall &call) {
  return llvm::Constant::getNullValue(call.resultType());
}

} // namespace

void addX86VectorBuiltins(BuiltinTable &table) {
  table.add({
      {"pmuldq{128,256,512}", emitWideningMultiply, llvm::Instruction::AShr},
      {"pmuludq{128,256,512}", emitWideningMultiply, llvm::Instruction::LShr},
      {"prol{d,q}{128,256,512} vpshld{w,d,q}{128,256,512} vprot{b,w,d,q}i", emitFunnelByImmediate,
       llvm::Intrinsic::fshl},
      {"pror{d,q}{128,256,512} vpshrd{w,d,q}{128,256,512}", emitFunnelByImmediate,
       llvm::Intrinsic::fshr},
      {"pternlog{d,q}{128,256,512}_mask", emitTernaryLogic, MergesFirst},
      {"pternlog{d,q}{128,256,512}_maskz", emitTernaryLogic, Zeroes},
      {"movnt{i,i64,ss,sd}", emitStreamingStore},
      {"undef{128,256,512}", emitUnspecifiedVector},
  });
}

} // namespace tenon::lower

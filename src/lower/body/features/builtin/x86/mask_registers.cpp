// x86 builtins for the mask registers, and for choosing elements by a mask.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"

#include "llvm/Analysis/VectorUtils.h"

namespace tenon::lower {
namespace {

/// Operating on a vector of bits keeps a mask in its register.
llvm::Value *maskOperand(const BuiltinCall &call, unsigned index) {
  llvm::Value *mask = call.value(index);
  return bitsOfMask(call.builder, mask, mask->getType()->getIntegerBitWidth());
}

Lowered emitMaskMove(const BuiltinCall &call) {
  return maskOperand(call, 0);
}

Lowered emitMaskNot(const BuiltinCall &call) {
  return call.builder.CreateNot(maskOperand(call, 0));
}

enum FirstMask : uint8_t { AsGiven, Inverted };

template <FirstMask First> Lowered emitMaskLogic(const BuiltinCall &call) {
  llvm::Value *left = maskOperand(call, 0);
  if (First == Inverted)
    left = call.builder.CreateNot(left);
  return call.builder.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(call.detail), left,
                                  maskOperand(call, 1));
}

enum UnionTest : uint8_t { NoneSet, AllSet };

Lowered emitMaskUnionTest(const BuiltinCall &call) {
  llvm::Value *left = maskOperand(call, 0);
  llvm::Value *either = maskOfBits(call.builder, call.builder.CreateOr(left, maskOperand(call, 1)));
  return call.builder.CreateICmpEQ(
      either, llvm::ConstantInt::getSigned(either->getType(), call.detail == AllSet ? -1 : 0));
}

/// The builtin is named as the instruction is, but for two letters that give the width.
Lowered emitMaskInstruction(const BuiltinCall &call) {
  const auto masks = call.values();
  const std::string name = shortName(call);
  return callInstruction(call,
                         "avx512." + llvm::StringRef(name).drop_back(2) + "." +
                             elementSuffix(masks[0]->getType()),
                         masks);
}

enum MaskShift : uint8_t { ShiftUp, ShiftDown };

Lowered emitMaskShift(const BuiltinCall &call) {
  llvm::Value *bits = maskOperand(call, 0);
  llvm::Value *zeros = llvm::Constant::getNullValue(bits->getType());
  const unsigned count = elementCount(bits->getType());
  const unsigned amount = std::min<unsigned>(call.constant(1) & 0xFF, count);
  if (call.detail == ShiftDown)
    return call.builder.CreateShuffleVector(bits, zeros,
                                            llvm::createSequentialMask(amount, count, 0));
  return call.builder.CreateShuffleVector(zeros, bits,
                                          llvm::createSequentialMask(count - amount, count, 0));
}

/// The low half of the first mask stands above that of the second.
Lowered emitMaskJoin(const BuiltinCall &call) {
  const auto masks = call.values();
  const unsigned half = masks[0]->getType()->getIntegerBitWidth() / 2;
  llvm::Value *high = bitsOfMask(call.builder, masks[0], half);
  return llvm::concatenateVectors(call.builder, {bitsOfMask(call.builder, masks[1], half), high});
}

Lowered emitMaskToElements(const BuiltinCall &call) {
  return call.builder.CreateSExt(
      bitsOfMask(call.builder, call.value(0), elementCount(call.resultType())), call.resultType());
}

Lowered emitSignsToMask(const BuiltinCall &call) {
  return maskOfBits(call.builder, call.builder.CreateIsNeg(call.value(0)));
}

/// (mask, chosen, otherwise)
Lowered emitSelectElements(const BuiltinCall &call) {
  const auto values = call.values();
  return selectByMask(call.builder, values[0], values[1], values[2]);
}

/// The same for the first element. The others are those of `chosen`.
Lowered emitSelectFirst(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  const auto values = call.values();
  llvm::Value *chosen = builder.CreateExtractElement(values[1], uint64_t{0});
  llvm::Value *otherwise = builder.CreateExtractElement(values[2], uint64_t{0});
  return builder.CreateInsertElement(values[1], selectByMask(builder, values[0], chosen, otherwise),
                                     uint64_t{0});
}

} // namespace

void addX86MaskBuiltins(BuiltinTable &table) {
  table.add(
      {
          {"knot", emitMaskNot},
          {"kand", emitMaskLogic<AsGiven>, llvm::Instruction::And},
          {"kandn", emitMaskLogic<Inverted>, llvm::Instruction::And},
          {"kor", emitMaskLogic<AsGiven>, llvm::Instruction::Or},
          {"kxor", emitMaskLogic<AsGiven>, llvm::Instruction::Xor},
          {"kxnor", emitMaskLogic<Inverted>, llvm::Instruction::Xor},
          {"kortestz", emitMaskUnionTest, NoneSet},
          {"kortestc", emitMaskUnionTest, AllSet},
          {"kadd ktest{z,c}", emitMaskInstruction},
          {"kshiftli", emitMaskShift, ShiftUp},
          {"kshiftri", emitMaskShift, ShiftDown},
      },
      "{qi,hi,si,di}");
  table.add({
      {"kmov{b,w,d,q}", emitMaskMove},
      {"kunpck{hi,si,di}", emitMaskJoin},
      {"cvtmask2{b,w,d,q}{128,256,512}", emitMaskToElements},
      {"cvt{b,w,d,q}2mask{128,256,512}", emitSignsToMask},
      {"select{b,w,d,q,pbf,ph,ps,pd}_{128,256,512}", emitSelectElements},
      {"select{sbf,sh,ss,sd}_128", emitSelectFirst},
  });
}

} // namespace tenon::lower

// x86 instructions that move elements about as an immediate says, as shufflevector.
#include "base/check.h"
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/masks.h"
#include "lower/body/features/builtin/x86/rows.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

namespace tenon::lower {
namespace {

/// What a rule knows of the instruction. Most instructions work within lanes of 128 bits.
struct ShuffleShape {
  unsigned laneStart(unsigned index) const { return index - index % perLane; }
  unsigned field(unsigned position, unsigned bits) const {
    return (immediate >> (position * bits % 8)) & ((1U << bits) - 1);
  }

  unsigned count;
  unsigned perLane;
  unsigned immediate;
};

/// A rule gives the source of the result's element `index`: an element of the first operand, one of
/// the second counted on from there, or a zero.
using ShuffleRule = unsigned (*)(ShuffleShape shape, unsigned index);
constexpr unsigned zeroElement = ~0U;

unsigned blend(ShuffleShape shape, unsigned index) {
  return shape.field(index, 1) != 0 ? shape.count + index : index;
}

unsigned permuteInLane(ShuffleShape shape, unsigned index) {
  return shape.laneStart(index) + shape.field(index, llvm::Log2_32(shape.perLane));
}

/// The upper half of each lane comes from the second operand.
unsigned shuffleTwo(ShuffleShape shape, unsigned index) {
  const bool isUpper = index % shape.perLane >= shape.perLane / 2;
  return permuteInLane(shape, index) + (isUpper ? shape.count : 0);
}

unsigned permuteFour(ShuffleShape shape, unsigned index) {
  return index - index % 4 + shape.field(index, 2);
}

unsigned permuteLowWords(ShuffleShape shape, unsigned index) {
  return index % 8 < 4 ? permuteFour(shape, index) : index;
}

unsigned permuteHighWords(ShuffleShape shape, unsigned index) {
  return index % 8 < 4 ? index : permuteFour(shape, index);
}

unsigned permuteLanes(ShuffleShape shape, unsigned index) {
  const unsigned control = shape.field(index / shape.perLane, 4);
  return (control & 8) != 0 ? zeroElement : (control & 3) * shape.perLane + index % shape.perLane;
}

unsigned shiftBytesLeft(ShuffleShape shape, unsigned index) {
  return index % shape.perLane < shape.immediate ? zeroElement : index - shape.immediate;
}

unsigned shiftBytesRight(ShuffleShape shape, unsigned index) {
  const bool isInLane = index % shape.perLane + shape.immediate < shape.perLane;
  return isInLane ? index + shape.immediate : zeroElement;
}

/// Each lane of the first operand stands above that of the second, and the pair shifts right.
unsigned alignBytes(ShuffleShape shape, unsigned index) {
  const unsigned position = index % shape.perLane + shape.immediate;
  if (position >= 2 * shape.perLane)
    return zeroElement;
  const unsigned operandStart = position < shape.perLane ? shape.count : 0;
  return operandStart + shape.laneStart(index) + position % shape.perLane;
}

/// The same for whole vectors, by elements.
unsigned alignElements(ShuffleShape shape, unsigned index) {
  const unsigned position = index + shape.immediate % shape.count;
  return position < shape.count ? shape.count + position : position - shape.count;
}

/// Each lane is any lane of one operand: the first for the lower half, the second for the upper.
unsigned shuffleLanes(ShuffleShape shape, unsigned index) {
  const unsigned lane =
      shape.field(index / shape.perLane, llvm::Log2_32(shape.count / shape.perLane));
  return (index < shape.count / 2 ? 0 : shape.count) + lane * shape.perLane + index % shape.perLane;
}

/// No instruction mixes zeros with both of its operands, so the zeros stand in for the unused one.
llvm::Value *shuffleWithZeros(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> operands,
                              llvm::ArrayRef<unsigned> sources) {
  const size_t count = sources.size();
  const auto isFirst = [&](unsigned source) { return source < count; };
  const auto isSecond = [&](unsigned source) { return !isFirst(source) && source != zeroElement; };
  const bool usesFirst = llvm::any_of(sources, isFirst);
  const bool usesSecond = llvm::any_of(sources, isSecond);
  check(!usesFirst || !usesSecond || !llvm::is_contained(sources, zeroElement),
        "a shuffle of two operands makes no zeros");
  llvm::SmallVector<int, 64> indices;
  for (const auto [index, source] : llvm::enumerate(sources))
    indices.push_back(
        static_cast<int>(source == zeroElement ? index + (usesFirst ? count : 0) : source));
  llvm::Value *zeros = llvm::Constant::getNullValue(operands[0]->getType());
  return builder.CreateShuffleVector(usesFirst ? operands[0] : zeros,
                                     usesSecond ? operands[1] : zeros, indices);
}

/// The arguments are one or two vectors, and the immediate.
template <ShuffleRule Rule> Lowered emitShuffle(const BuiltinCall &call) {
  const auto values = call.values();
  llvm::Type *type = values[0]->getType();
  const ShuffleShape shape{elementCount(type), 128 / type->getScalarSizeInBits(),
                           immediateOf(values.back())};
  const auto sources = llvm::map_to_vector<64>(llvm::seq(shape.count),
                                               [&](unsigned index) { return Rule(shape, index); });
  return shuffleWithZeros(call.builder, llvm::ArrayRef(values).drop_back(), sources);
}

/// The index of the first element of the part of `whole` that the immediate selects.
unsigned partStart(llvm::Value *whole, unsigned partSize, llvm::Value *immediate) {
  return immediateOf(immediate) * partSize % elementCount(whole->getType());
}

/// (vector, immediate), which AVX-512 follows with a fallback and a mask.
Lowered emitExtractPart(const BuiltinCall &call) {
  const auto values = call.values();
  const unsigned size = elementCount(call.resultType());
  llvm::Value *part = sliceOf(call.builder, values[0], partStart(values[0], size, values[1]), size);
  return values.size() > 2 ? selectByMask(call.builder, values[3], part, values[2]) : part;
}

Lowered emitInsertPart(const BuiltinCall &call) {
  const auto values = call.values();
  const unsigned count = elementCount(values[0]->getType());
  const unsigned size = elementCount(values[1]->getType());
  llvm::Value *widened = call.builder.CreateShuffleVector(
      values[1], llvm::createSequentialMask(0, size, count - size));
  llvm::SmallVector<int, 16> sources = llvm::createSequentialMask(0, count, 0);
  llvm::copy(llvm::createSequentialMask(count, size, 0),
             sources.begin() + partStart(values[0], size, values[2]));
  return call.builder.CreateShuffleVector(values[0], widened, sources);
}

Lowered emitExtractElement(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateExtractElement(values[0], partStart(values[0], 1, values[1]));
}

Lowered emitInsertElement(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateInsertElement(values[0], values[1], partStart(values[0], 1, values[2]));
}

} // namespace

void addX86ShuffleBuiltins(BuiltinTable &table) {
  table.add({
      {"blend{ps,pd}{,256} pblend{w,d}{128,256}", emitShuffle<blend>},
      {"pshufd{,256,512} vpermil{ps,pd}{,256,512}", emitShuffle<permuteInLane>},
      {"shuf{ps,pd}{,256,512}", emitShuffle<shuffleTwo>},
      {"pshuflw{,256,512}", emitShuffle<permuteLowWords>},
      {"pshufhw{,256,512}", emitShuffle<permuteHighWords>},
      {"perm{df,di}{256,512}", emitShuffle<permuteFour>},
      {"vperm2f128_{ps,pd,si}256 permti256", emitShuffle<permuteLanes>},
      {"pslldqi{128,256,512}_byteshift", emitShuffle<shiftBytesLeft>},
      {"psrldqi{128,256,512}_byteshift", emitShuffle<shiftBytesRight>},
      {"palignr{128,256,512}", emitShuffle<alignBytes>},
      {"align{d,q}{128,256,512}", emitShuffle<alignElements>},
      {"shuf_{f,i}{32x4,64x2}{,_256}", emitShuffle<shuffleLanes>},
      {"vextractf128_{ps,pd,si}256 extract128i256", emitExtractPart},
      {"extract{f,i}{32x4_256,32x4,32x8,64x2_256,64x2_512,64x4}_mask", emitExtractPart},
      {"vinsertf128_{ps,pd,si}256 insert128i256", emitInsertPart},
      {"insert{f,i}{32x4_256,32x4,32x8,64x2_256,64x2_512,64x4}", emitInsertPart},
      {"vec_ext_v{16qi,32qi,4hi,8hi,16hi,4si,8si,2di,4di,4sf}", emitExtractElement},
      {"vec_set_v{16qi,32qi,4hi,8hi,16hi,4si,8si,2di,4di}", emitInsertElement},
  });
}

} // namespace tenon::lower

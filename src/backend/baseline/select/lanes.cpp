// The instructions that move the lanes of vectors about.
#include "backend/baseline/select/lanes.h"

#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/vectors.h"

#include "llvm/Analysis/VectorUtils.h"

namespace tenon::backend::baseline {
namespace {

/// An index past the end gives poison, and must not reach other memory.
Operand elementOfVector(Body &body, const Operand &slot, const llvm::Value &vector,
                        const llvm::Value &index) {
  const auto &type = *llvm::cast<llvm::FixedVectorType>(vector.getType());
  const unsigned size = shapeOf(*type.getElementType()).size();
  const auto last = static_cast<int32_t>(type.getNumElements() - 1);
  body.code.store(slot, body.values.read(vector), Body::shape(vector).size());
  if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&index))
    return slot.plus(size * number->getLimitedValue(last));
  if (Body::shape(index).kind != Shape::Word) {
    body.unit.refuse("an index of type", *index.getType());
    return slot;
  }
  const Reg reg = body.values.takeExtended(index, Extension::Zero);
  body.code.arithmeticImmediate(Arithmetic::And, 4, reg, last);
  return slot.indexedBy(reg, size);
}

/// A vector that is loaded right after a part of it was stored comes slowly. Returns false unless
/// the lane is known, and is made of whole words of 16 bits.
bool insertByWords(Body &body, const llvm::InsertElementInst &insert) {
  constexpr Opcode pinsrw = packed(0x0FC4);
  const llvm::Value &element = *insert.getOperand(1);
  const unsigned words = Body::shape(element).bits / 16;
  const auto *lane = llvm::dyn_cast<llvm::ConstantInt>(insert.getOperand(2));
  if (!lane || words == 0)
    return false;
  const Reg result = body.values.take(*insert.getOperand(0));
  body.code.move(scratchRegister, body.values.read(element));
  for (const unsigned word : llvm::seq(words)) {
    body.code.shift(Shift::Right, 8, scratchRegister, word == 0 ? 0 : 16);
    body.code.emitWithByte(pinsrw, result, scratchRegister,
                           lane->getLimitedValue(7) * words + word);
  }
  body.values.define(insert, result);
  return true;
}

/// Whether the mask says `wanted` of each lane that it says anything of.
bool follows(llvm::ArrayRef<int> mask, llvm::function_ref<int(int lane)> wanted) {
  return llvm::all_of(llvm::seq<int>(mask.size()),
                      [&](int lane) { return mask[lane] < 0 || mask[lane] == wanted(lane); });
}

/// The lanes of the lower or the upper halves, taken in turn.
bool interleave(Body &body, const llvm::ShuffleVectorInst &shuffle) {
  const int count = shuffle.getShuffleMask().size();
  static constexpr uint32_t codes[2][4] = {{0x0F60, 0x0F61, 0x0F62, 0x0F6C},
                                           {0x0F68, 0x0F69, 0x0F6A, 0x0F6D}};
  for (const int half : {0, 1})
    if (follows(shuffle.getShuffleMask(),
                [&](int lane) { return (half * count + lane) / 2 + lane % 2 * count; })) {
      applyPacked(body, shuffle, packed(codes[half][llvm::Log2_32(16 / count)]));
      return true;
    }
  return false;
}

/// Two of four lanes from one operand, then two from the same or the other.
bool chooseQuarters(Body &body, const llvm::ShuffleVectorInst &shuffle) {
  constexpr Opcode shufps{0x0FC6};
  llvm::SmallVector<int, 4> mask;
  if (!llvm::scaleShuffleMaskElts(4, shuffle.getShuffleMask(), mask))
    return false;
  const int sources[] = {std::max(mask[0], mask[1]) >= 4, std::max(mask[2], mask[3]) >= 4};
  if (!follows(mask, [&](int lane) { return 4 * sources[lane / 2] + mask[lane] % 4; }))
    return false;
  uint8_t choices = 0;
  for (const auto [lane, choice] : llvm::enumerate(mask))
    choices |= (choice & 3) << 2 * lane;
  const Reg upper = body.values.read(*shuffle.getOperand(sources[1]));
  const Reg result = body.values.take(*shuffle.getOperand(sources[0]));
  body.code.emitWithByte(shufps, result, upper, choices);
  body.values.define(shuffle, result);
  return true;
}

} // namespace

void selectExtractElement(Body &body, const llvm::ExtractElementInst &extract) {
  loadValue(body, extract,
            elementOfVector(body, body.values.scratchSlot(), *extract.getVectorOperand(),
                            *extract.getIndexOperand()));
}

void selectInsertElement(Body &body, const llvm::InsertElementInst &insert) {
  if (insertByWords(body, insert))
    return;
  const Operand slot = body.values.scratchSlot();
  storeValue(body, elementOfVector(body, slot, *insert.getOperand(0), *insert.getOperand(2)),
             *insert.getOperand(1));
  loadValue(body, insert, slot);
}

void selectShuffle(Body &body, const llvm::ShuffleVectorInst &shuffle) {
  if (Body::shape(shuffle).bits == 128 && !shuffle.changesLength() &&
      (interleave(body, shuffle) || chooseQuarters(body, shuffle)))
    return;
  const Operand sources[] = {body.values.scratchSlot(), body.values.scratchSlot()};
  const Operand result = body.values.scratchSlot();
  storeValue(body, sources[0], *shuffle.getOperand(0));
  storeValue(body, sources[1], *shuffle.getOperand(1));
  const int size = shapeOf(*shuffle.getType()->getScalarType()).size();
  const int count = Body::shape(*shuffle.getOperand(0)).size() / size;
  for (const auto [lane, choice] : llvm::enumerate(shuffle.getShuffleMask()))
    if (choice >= 0)
      copyBytes(body, result.plus(lane * size), sources[choice / count].plus(choice % count * size),
                size);
  loadValue(body, shuffle, result);
}

} // namespace tenon::backend::baseline

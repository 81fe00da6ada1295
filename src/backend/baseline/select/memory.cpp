// Loads, stores, addresses, and the instructions that only move bits about.
#include "backend/baseline/select/memory.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

namespace tenon::backend::baseline {
namespace {

unsigned bytesOf(Shape shape) {
  return llvm::divideCeil(shape.bits, 8);
}

/// Loads from one to eight bytes, the highest part first.
void loadOddBytes(Body &body, Reg reg, const Operand &place, unsigned count) {
  const unsigned low = llvm::bit_floor(count);
  if (low == count)
    return body.code.load(reg, place, count);
  loadOddBytes(body, reg, place.plus(low), count - low);
  body.code.shift(Shift::Left, 8, reg, 8 * low);
  body.code.load(scratchRegister, place, low);
  body.code.arithmetic(Arithmetic::Or, 8, reg, scratchRegister);
}

/// A wide load of what narrow stores have just written is slow, so each leaf is moved by itself.
void copyLeaves(Body &body, const Operand &to, const Operand &from, llvm::Type &type) {
  for (const auto &[shape, offset] : leavesOf(body.unit.layout, type))
    copyBytes(body, to.plus(offset), from.plus(offset), bytesOf(shape));
}

/// Whether the next instruction is the only user, and is one that can take the value from memory.
bool isReadAtOnce(const llvm::LoadInst &load) {
  const Shape shape = Body::shape(load);
  if (!load.isSimple() || !load.hasOneUse() || load.user_back() != load.getNextNode() ||
      !shape.isInRegister() || !shape.isWhole() || shape.bits > 64 || load.getType()->isVectorTy())
    return false;
  const llvm::Instruction &user = *load.user_back();
  if (llvm::isa<llvm::BinaryOperator>(user))
    return !user.isShift() && !user.isIntDivRem() && user.getOpcode() != llvm::Instruction::FRem;
  return llvm::isa<llvm::CmpInst, llvm::SExtInst, llvm::ZExtInst>(user);
}

/// Whether the next instruction is the only user, and is a plain access at this address.
bool isAccessedAtOnce(const llvm::GetElementPtrInst &element) {
  const llvm::Instruction &next = *element.getNextNode();
  return element.hasOneUse() && llvm::getLoadStorePointerOperand(&next) == &element &&
         !next.isAtomic();
}

bool isScale(uint64_t stride) {
  return stride <= 8 && llvm::isPowerOf2_64(stride);
}

/// Adds `index * stride` to an address that is being built in a register of its own.
void addIndex(Body &body, Reg sum, Reg index, uint64_t stride) {
  Assembler &code = body.code;
  if (isScale(stride))
    return code.loadAddress(sum, Operand::at(sum).indexedBy(index, stride));
  if (!llvm::isInt<32>(static_cast<int64_t>(stride)))
    return body.unit.refuse("an array of very large elements");
  if (llvm::isPowerOf2_64(stride))
    code.shift(Shift::Left, 8, index, llvm::Log2_64(stride));
  else
    code.multiplyImmediate(8, index, index, static_cast<int32_t>(stride));
  code.arithmetic(Arithmetic::Add, 8, sum, index);
}

int32_t offsetInAggregate(Body &body, llvm::Type *type, llvm::ArrayRef<unsigned> indices) {
  uint64_t offset = 0;
  for (const unsigned index : indices) {
    auto *record = llvm::dyn_cast<llvm::StructType>(type);
    type = llvm::ExtractValueInst::getIndexedType(type, index);
    offset += record ? body.unit.layout.getStructLayout(record)->getElementOffset(index)
                     : index * body.unit.layout.getTypeAllocSize(type);
  }
  return static_cast<int32_t>(offset);
}

} // namespace

void copyBytes(Body &body, const Operand &to, const Operand &from, uint64_t size) {
  const uint64_t widest = size > 32 ? 16 : 8;
  for (uint64_t done = 0; done < size;) {
    const unsigned step = llvm::bit_floor(std::min(size - done, widest));
    const Reg reg = step == 16 ? scratchSse : scratchRegister;
    body.code.load(reg, from.plus(done), step);
    body.code.store(to.plus(done), reg, step);
    done += step;
  }
}

void storeLeaf(Body &body, const Operand &place, Reg reg, Shape shape) {
  if (shape.isWhole())
    return body.code.store(place, reg, shape.size());
  if (shape.bits % 8 != 0)
    body.code.extend(reg, reg, shape.bits, Extension::Zero);
  for (unsigned done = 0; done < bytesOf(shape);) {
    const unsigned step = llvm::bit_floor(bytesOf(shape) - done);
    body.code.store(place.plus(done), reg, step);
    done += step;
    if (done < bytesOf(shape))
      body.code.shift(Shift::Right, 8, reg, 8 * step);
  }
}

void storeValue(Body &body, const Operand &place, const llvm::Value &value) {
  const Shape shape = Body::shape(value);
  if (shape.isInRegister()) {
    const bool isByte = isWholeByte(value);
    if (!isByte && !shape.isWhole())
      return storeLeaf(body, place, body.values.take(value), shape);
    if (const std::optional<int32_t> number = immediateOf(value))
      return body.code.storeImmediate(place, isByte ? *number & 1 : *number, shape.size());
    return body.code.store(place, body.values.read(value), shape.size());
  }
  if (llvm::isa<llvm::UndefValue>(value))
    return;
  const Operand source = body.values.memoryOf(value);
  if (shape.kind != Shape::Pair)
    return copyLeaves(body, place, source, *value.getType());
  copyBytes(body, place, source, 8);
  body.code.load(scratchRegister, source.plus(8), 8);
  storeLeaf(body, place.plus(8), scratchRegister,
            {Shape::Word, static_cast<uint8_t>(shape.bits - 64)});
}

void loadValue(Body &body, const llvm::Instruction &result, const Operand &place) {
  const Shape shape = Body::shape(result);
  if (!shape.isInRegister())
    return copyLeaves(body, body.values.defineInMemory(result), place, *result.getType());
  const Reg reg = body.values.temporaryFor(result, shape.bank());
  if (shape.isWhole())
    body.code.load(reg, place, shape.size());
  else
    loadOddBytes(body, reg, place, bytesOf(shape));
  body.values.define(result, reg);
}

void copyValue(Body &body, const llvm::Instruction &result, const llvm::Value &value) {
  if (Body::shape(value).isInRegister())
    body.values.define(result, body.values.take(value));
  else
    loadValue(body, result, body.values.memoryOf(value));
}

void selectLoad(Body &body, const llvm::LoadInst &load) {
  const Operand place = body.values.pointee(*load.getPointerOperand());
  if (isReadAtOnce(load))
    body.values.lend(load, place);
  else
    loadValue(body, load, place);
}

void selectStore(Body &body, const llvm::StoreInst &store) {
  storeValue(body, body.values.pointee(*store.getPointerOperand()), *store.getValueOperand());
}

void selectAddress(Body &body, const llvm::GetElementPtrInst &element) {
  if (element.getType()->isVectorTy() || element.getSourceElementType()->isScalableTy())
    return body.refuse(element, *element.getType());
  const llvm::DataLayout &layout = body.unit.layout;
  uint64_t offset = 0;
  llvm::SmallVector<std::pair<const llvm::Value *, uint64_t>, 2> indices;
  for (auto step = llvm::gep_type_begin(element); step != llvm::gep_type_end(element); ++step) {
    const auto *number = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand());
    if (Body::shape(*step.getOperand()).kind != Shape::Word)
      return body.refuse(element, *step.getOperand()->getType());
    if (llvm::StructType *record = step.getStructTypeOrNull())
      offset += layout.getStructLayout(record)->getElementOffset(number->getZExtValue());
    else if (!number)
      indices.emplace_back(step.getOperand(), step.getSequentialElementStride(layout));
    else if (!number->isZero())
      offset += number->getSExtValue() * step.getSequentialElementStride(layout).getFixedValue();
  }

  // Within this range, adding the offset of a part cannot overflow a displacement.
  const auto fits = [](uint64_t sum) { return llvm::isInt<31>(static_cast<int64_t>(sum)); };
  const llvm::Value &base = *element.getPointerOperand();
  const std::optional<int32_t> variable = body.values.frameAddressOf(base);
  const uint64_t displacement = offset + variable.value_or(0);
  if (variable && indices.empty() && fits(displacement))
    return body.values.defineFrameAddress(element, static_cast<int32_t>(displacement));
  if (indices.size() == 1 && isScale(indices.front().second) && fits(displacement) &&
      isAccessedAtOnce(element)) {
    const Operand start = Operand::at(variable ? Reg::Rbp : body.values.read(base),
                                      static_cast<int32_t>(displacement));
    const Reg index = body.values.takeExtended(*indices.front().first, Extension::Sign);
    return body.values.lend(element, start.indexedBy(index, indices.front().second));
  }
  const Reg sum = body.values.take(base);
  for (const auto &[index, stride] : indices) {
    addIndex(body, sum, body.values.takeExtended(*index, Extension::Sign), stride);
    body.values.unpinAllBut(sum);
  }
  if (fits(offset))
    return body.values.define(element, sum, static_cast<int32_t>(offset));
  body.code.loadImmediate(scratchRegister, offset);
  body.code.arithmetic(Arithmetic::Add, 8, sum, scratchRegister);
  body.values.define(element, sum);
}

void selectBitCast(Body &body, const llvm::Instruction &cast) {
  const llvm::Value &source = *cast.getOperand(0);
  const Shape to = Body::shape(cast);
  if (to.kind == Body::shape(source).kind)
    return copyValue(body, cast, source);
  if (to.isInRegister() && Body::shape(source).isInRegister()) {
    const Reg from = body.values.read(source);
    const Reg reg = body.values.temporary(to.bank());
    body.code.move(reg, from);
    return body.values.define(cast, reg);
  }
  const Operand slot = body.values.scratchSlot();
  storeValue(body, slot, source);
  loadValue(body, cast, slot);
}

void selectExtractValue(Body &body, const llvm::ExtractValueInst &extract) {
  const llvm::Value &whole = *extract.getAggregateOperand();
  const int32_t offset = offsetInAggregate(body, whole.getType(), extract.getIndices());
  loadValue(body, extract, body.values.memoryOf(whole).plus(offset));
}

void selectInsertValue(Body &body, const llvm::InsertValueInst &insert) {
  const Operand result = body.values.defineInMemory(insert);
  storeValue(body, result, *insert.getAggregateOperand());
  storeValue(body, result.plus(offsetInAggregate(body, insert.getType(), insert.getIndices())),
             *insert.getInsertedValueOperand());
}

} // namespace tenon::backend::baseline

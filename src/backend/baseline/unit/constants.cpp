// The values of constants, and their images in a section.
#include "backend/baseline/unit/constants.h"

#include "backend/baseline/unit/sections.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

namespace tenon::backend::baseline {
namespace {

bool isAddressSized(const llvm::Type &type) {
  return type.isIntegerTy(64) || (type.isPointerTy() && type.getPointerAddressSpace() == 0);
}

std::optional<LinkTimeValue> evaluateExpression(const Unit &unit, const llvm::ConstantExpr &whole) {
  const llvm::Constant &first = *whole.getOperand(0);
  const std::optional<LinkTimeValue> left =
      isAddressSized(*whole.getType()) && isAddressSized(*first.getType()) ? evaluate(unit, first)
                                                                           : std::nullopt;
  if (!left || whole.isCast())
    return left;
  if (const auto *element = llvm::dyn_cast<llvm::GEPOperator>(&whole)) {
    llvm::APInt offset(64, left->offset);
    if (!element->accumulateConstantOffset(unit.layout, offset))
      return std::nullopt;
    return LinkTimeValue{left->base, offset.getZExtValue()};
  }
  const bool adds = whole.getOpcode() == llvm::Instruction::Add;
  const std::optional<LinkTimeValue> right = adds || whole.getOpcode() == llvm::Instruction::Sub
                                                 ? evaluate(unit, *whole.getOperand(1))
                                                 : std::nullopt;
  if (right && adds && !(left->base && right->base))
    return LinkTimeValue{left->base ? left->base : right->base, left->offset + right->offset};
  if (right && !adds && (!right->base || right->base == left->base))
    return LinkTimeValue{right->base ? nullptr : left->base, left->offset - right->offset};
  return std::nullopt;
}

/// Known only once the function has been compiled.
std::optional<uint64_t> distanceBetweenBlocks(Unit &unit, const llvm::Constant &value) {
  using namespace llvm::PatternMatch;
  const llvm::Value *difference =
      llvm::Operator::getOpcode(&value) == llvm::Instruction::Trunc ? value.getOperand(0) : &value;
  const llvm::Value *to = nullptr;
  const llvm::Value *from = nullptr;
  if (llvm::Operator::getOpcode(difference) != llvm::Instruction::Sub ||
      !match(llvm::cast<llvm::User>(difference)->getOperand(0), m_PtrToInt(m_Value(to))) ||
      !match(llvm::cast<llvm::User>(difference)->getOperand(1), m_PtrToInt(m_Value(from))))
    return std::nullopt;
  if (!llvm::isa<llvm::BlockAddress>(to) || !llvm::isa<llvm::BlockAddress>(from))
    return std::nullopt;
  const Symbol &end = symbolOfBase(unit, *llvm::cast<llvm::Constant>(to));
  const Symbol &start = symbolOfBase(unit, *llvm::cast<llvm::Constant>(from));
  if (!end.section || end.section != start.section)
    return std::nullopt;
  return end.value - start.value;
}

void writeBits(Section &section, uint64_t offset, const llvm::APInt &bits) {
  llvm::StoreIntToMemory(bits, reinterpret_cast<uint8_t *>(section.bytes.at(offset)),
                         llvm::divideCeil(bits.getBitWidth(), 8));
}

void writeSymbolic(Unit &unit, Section &section, uint64_t offset, const llvm::Constant &value) {
  const std::optional<LinkTimeValue> known = evaluate(unit, value);
  if (known && known->base)
    return section.relocations.push_back({offset, &symbolOfBase(unit, *known->base),
                                          static_cast<int64_t>(known->offset), elf::R_X86_64_64});
  const std::optional<uint64_t> number = known ? known->offset : distanceBetweenBlocks(unit, value);
  if (!number)
    return unit.refuse("a constant expression of type", *value.getType());
  const unsigned bits = unit.layout.getTypeSizeInBits(value.getType());
  writeBits(section, offset, llvm::APInt(64, *number).sextOrTrunc(bits));
}

void writeAggregate(Unit &unit, Section &section, uint64_t offset, const llvm::Constant &whole) {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(whole.getType())) {
    const llvm::StructLayout &fields = *unit.layout.getStructLayout(record);
    for (const unsigned index : llvm::seq(whole.getNumOperands()))
      writeImage(unit, section, offset + fields.getElementOffset(index),
                 *whole.getAggregateElement(index));
    return;
  }
  llvm::Type *element = whole.getOperand(0)->getType();
  const uint64_t stride = unit.layout.getTypeAllocSize(element);
  // A vector's elements have no padding between them.
  if (whole.getType()->isVectorTy() && unit.layout.getTypeSizeInBits(element) != 8 * stride)
    return unit.refuse("a constant of type", *whole.getType());
  for (const unsigned index : llvm::seq(whole.getNumOperands()))
    writeImage(unit, section, offset + index * stride, *whole.getAggregateElement(index));
}

} // namespace

std::optional<LinkTimeValue> evaluate(const Unit &unit, const llvm::Constant &value) {
  const llvm::Type &type = *value.getType();
  if (!isAddressSized(type) && !(type.isIntegerTy() && type.getIntegerBitWidth() < 64))
    return std::nullopt;
  if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value))
    return LinkTimeValue{nullptr, number->getZExtValue()};
  if (const auto *global = llvm::dyn_cast<llvm::GlobalValue>(&value))
    return global->isThreadLocal() ? std::nullopt : std::optional(LinkTimeValue{global});
  if (llvm::isa<llvm::BlockAddress>(value))
    return LinkTimeValue{&value};
  if (llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(value))
    return LinkTimeValue{};
  if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(&value))
    return evaluateExpression(unit, *expression);
  return std::nullopt;
}

Symbol &symbolOfBase(Unit &unit, const llvm::Constant &base) {
  if (const auto *label = llvm::dyn_cast<llvm::BlockAddress>(&base)) {
    if (label->getFunction()->isDeclarationForLinker())
      unit.refuse("the address of a label in a function that is defined elsewhere");
    return unit.symbolOf(*label->getBasicBlock());
  }
  return unit.symbolOf(llvm::cast<llvm::GlobalValue>(base));
}

void writeImage(Unit &unit, Section &section, uint64_t offset, const llvm::Constant &value) {
  if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value))
    return;
  if (const auto *plain = llvm::dyn_cast<llvm::ConstantDataSequential>(&value))
    llvm::copy(plain->getRawDataValues(), section.bytes.at(offset));
  else if (llvm::isa<llvm::ConstantAggregate>(value))
    writeAggregate(unit, section, offset, value);
  else if (value.getType()->isVectorTy() || value.getType()->isPPC_FP128Ty())
    unit.refuse("a constant of type", *value.getType());
  else if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(&value))
    writeBits(section, offset, integer->getValue());
  else if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value))
    writeBits(section, offset, real->getValue().bitcastToAPInt());
  else
    writeSymbolic(unit, section, offset, value);
}

Symbol &pooled(Unit &unit, const llvm::Constant &value) {
  Symbol *&symbol = unit.pool[&value];
  if (!symbol) {
    Section &section = unit.sharedSection(readOnlyKindFor(unit, value));
    const uint64_t offset = section.allocate(unit.layout.getTypeAllocSize(value.getType()),
                                             unit.layout.getPrefTypeAlign(value.getType()));
    symbol = &unit.addPrivateSymbol(&section, offset);
    writeImage(unit, section, offset, value);
  }
  return *symbol;
}

} // namespace tenon::backend::baseline

// The model's types as LLVM types, in registers and in memory.
#include "emit/core/module/types.h"

#include "abi/model/model.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

#include <vector>

namespace tenon::emit {
namespace {

using abi::TypeKind;

llvm::Type *llvmFloatType(llvm::LLVMContext &context, abi::FloatFormat format) {
  switch (format) {
  case abi::FloatFormat::Half:
    return llvm::Type::getHalfTy(context);
  case abi::FloatFormat::BFloat:
    return llvm::Type::getBFloatTy(context);
  case abi::FloatFormat::Single:
    return llvm::Type::getFloatTy(context);
  case abi::FloatFormat::Double:
    return llvm::Type::getDoubleTy(context);
  case abi::FloatFormat::X87:
    return llvm::Type::getX86_FP80Ty(context);
  case abi::FloatFormat::Quad:
    break;
  }
  return llvm::Type::getFP128Ty(context);
}

/// Whether the value has fewer bits than its storage may have.
bool isBitSized(const abi::Type &type) {
  return type.is(TypeKind::Bool) || type.is(TypeKind::BitInt) || type.isBoolVector();
}

/// Makes each form of each type once.
class LoweredTypes {
public:
  explicit LoweredTypes(ModuleBuilder &module) : module_(module), context_(module.context) {}

  llvm::Type *value(const abi::Type &type) {
    return cached(values_, type, &LoweredTypes::makeValue);
  }
  llvm::Type *memory(const abi::Type &type) {
    return cached(memories_, type, &LoweredTypes::makeMemory);
  }

private:
  /// Something with storage in a record.
  struct Element {
    uint64_t offset;
    llvm::Type *type;
  };

  llvm::Type *cached(std::vector<llvm::Type *> &cache, const abi::Type &type,
                     llvm::Type *(LoweredTypes::*make)(const abi::Type &)) {
    if (type.id < cache.size() && cache[type.id])
      return cache[type.id];
    llvm::Type *made = (this->*make)(type);
    if (type.is(TypeKind::Record) && !type.record->isComplete)
      return made;
    if (type.id >= cache.size())
      cache.resize(type.id + 1);
    return cache[type.id] = made;
  }

  llvm::IntegerType *integer(uint64_t bits) const {
    return llvm::IntegerType::get(context_, static_cast<unsigned>(bits));
  }
  llvm::Type *bytes(uint64_t count) const { return llvm::ArrayType::get(integer(8), count); }
  uint64_t sizeOf(llvm::Type *type) const {
    return module_.ir.getDataLayout().getTypeAllocSize(type);
  }

  llvm::Type *makeValue(const abi::Type &type) {
    switch (type.kind) {
    case TypeKind::Void:
      return llvm::Type::getVoidTy(context_);
    case TypeKind::Bool:
    case TypeKind::Integer:
    case TypeKind::BitInt:
      return integer(type.bits);
    case TypeKind::Float:
      return llvmFloatType(context_, type.format);
    case TypeKind::Pointer:
      return llvm::PointerType::get(context_, type.addressSpace);
    case TypeKind::Complex:
      return llvm::StructType::get(memory(*type.element), memory(*type.element));
    case TypeKind::Vector:
      return llvm::FixedVectorType::get(value(*type.element), static_cast<unsigned>(type.count));
    case TypeKind::Atomic:
      return value(*type.element);
    case TypeKind::DataMemberPointer:
    case TypeKind::MethodPointer:
      return memberPointer(type);
    case TypeKind::Array:
    case TypeKind::Record:
      break;
    }
    return memory(type);
  }

  llvm::Type *makeMemory(const abi::Type &type) {
    if (type.natural)
      return memory(*type.natural);
    if (!abi::isComplete(type))
      return integer(8);
    if (isBitSized(type)) {
      // LLVM may pad a wide integer further than the ABI does.
      llvm::Type *whole = integer(type.size * 8);
      const uint64_t limb = type.size % 8 == 0 ? 8 : 4;
      return sizeOf(whole) == type.size ? whole
                                        : llvm::ArrayType::get(integer(limb * 8), type.size / limb);
    }
    if (type.is(TypeKind::Array))
      return padded(llvm::ArrayType::get(memory(*type.element), type.count), type.size);
    if (type.is(TypeKind::Atomic))
      return padded(memory(*type.element), type.size);
    return type.is(TypeKind::Record) ? recordType(*type.record) : value(type);
  }

  llvm::Type *padded(llvm::Type *type, uint64_t size) const {
    uint64_t own = sizeOf(type);
    return own >= size ? type : llvm::StructType::get(type, bytes(size - own));
  }

  llvm::Type *memberPointer(const abi::Type &type) const {
    const abi::MemberPointerShape shape = abi::shapeOfMemberPointer(module_.model.target(), type);
    llvm::SmallVector<llvm::Type *, 4> fields(shape.fieldCount, integer(8 * shape.integerSize));
    if (shape.startsWithFunction)
      fields.front() = module_.pointerType();
    return fields.size() == 1 ? fields.front() : llvm::StructType::get(context_, fields);
  }

  /// Adds the fields and table pointers of the non-virtual part of `record`, its bases' included.
  void collect(const abi::Record &record, uint64_t offset, llvm::SmallVectorImpl<Element> &found) {
    const abi::RecordLayout &layout = record.layout;
    if (layout.hasOwnVfptr)
      found.push_back({offset, module_.pointerType()});
    if (layout.vbptrOffset && !layout.vbptrBase)
      found.push_back({offset + *layout.vbptrOffset, module_.pointerType()});
    for (const abi::Base &base : record.bases)
      if (!base.isVirtual && !base.record->layout.isEmpty)
        collect(*base.record, offset + base.offset, found);
    for (const abi::Field &field : record.fields) {
      if (field.access.size != 0)
        found.push_back({offset + field.access.offset, integer(uint64_t{field.access.size} * 8)});
      else if (!field.isBitField() && !isEmptyMember(field))
        found.push_back({offset + field.offset(), memory(*field.type)});
    }
  }

  static bool isEmptyMember(const abi::Field &field) {
    return field.type->size == 0 || (field.noUniqueAddress && field.type->is(TypeKind::Record) &&
                                     field.type->record->layout.isEmpty);
  }

  /// The optimiser takes the elements as hints, when it splits an object or its copy. Where parts
  /// overlap, as in a union, the largest stands for all.
  llvm::Type *recordType(const abi::Record &record) {
    llvm::SmallVector<Element, 16> found;
    collect(record, 0, found);
    for (const abi::VirtualBase &base : record.layout.virtualBases)
      collect(*base.record, base.offset, found);
    auto order = [&](const Element &element) {
      return std::pair(element.offset, ~sizeOf(element.type));
    };
    llvm::sort(found, [&](const Element &left, const Element &right) {
      return left.offset != right.offset ? left.offset < right.offset : order(left) < order(right);
    });

    llvm::SmallVector<llvm::Type *, 16> elements;
    uint64_t size = record.layout.size;
    uint64_t end = 0;
    for (const Element &element : found) {
      uint64_t elementEnd = element.offset + sizeOf(element.type);
      if (element.offset < end || elementEnd > size)
        continue;
      if (element.offset > end)
        elements.push_back(bytes(element.offset - end));
      elements.push_back(element.type);
      end = elementEnd;
    }
    if (size > end)
      elements.push_back(bytes(size - end));
    // With every gap filled, it needs packing exactly if LLVM would add any padding.
    bool isPacked = !isNaturallyAligned(elements, size);
    return llvm::StructType::create(
        context_, elements, (record.isUnion ? "union." : "struct.") + record.name, isPacked);
  }

  bool isNaturallyAligned(llvm::ArrayRef<llvm::Type *> elements, uint64_t size) const {
    uint64_t offset = 0;
    for (llvm::Type *element : elements) {
      if (!llvm::isAligned(module_.ir.getDataLayout().getABITypeAlign(element), offset | size))
        return false;
      offset += sizeOf(element);
    }
    return true;
  }

  ModuleBuilder &module_;
  llvm::LLVMContext &context_;
  /// By the types' numbers.
  std::vector<llvm::Type *> values_;
  std::vector<llvm::Type *> memories_;
};

/// Reinterprets a vector of bool as an integer of as many bits.
llvm::Value *packBools(llvm::IRBuilderBase &builder, llvm::Value *vector, unsigned count) {
  auto *constant = llvm::dyn_cast<llvm::Constant>(vector);
  if (!constant)
    return builder.CreateBitCast(vector, builder.getIntNTy(count));
  llvm::APInt bits(count, 0);
  for (unsigned index = 0; index < count; ++index)
    if (llvm::Constant *element = constant->getAggregateElement(index))
      bits.setBitVal(index, element->isOneValue());
  return builder.getInt(bits);
}

llvm::Value *splitIntoLimbs(llvm::IRBuilderBase &builder, llvm::Value *whole, llvm::Type *array) {
  const unsigned limbBits = array->getArrayElementType()->getIntegerBitWidth();
  llvm::Value *limbs = llvm::PoisonValue::get(array);
  for (unsigned index = 0; index < array->getArrayNumElements(); ++index) {
    llvm::Value *shifted = builder.CreateLShr(whole, uint64_t{index} * limbBits);
    limbs = builder.CreateInsertValue(
        limbs, builder.CreateTrunc(shifted, builder.getIntNTy(limbBits)), index);
  }
  return limbs;
}

llvm::Value *joinLimbs(llvm::IRBuilderBase &builder, llvm::Value *limbs) {
  auto count = static_cast<unsigned>(limbs->getType()->getArrayNumElements());
  const unsigned limbBits = limbs->getType()->getArrayElementType()->getIntegerBitWidth();
  llvm::Value *whole = builder.getIntN(count * limbBits, 0);
  for (unsigned index = 0; index < count; ++index) {
    llvm::Value *limb =
        builder.CreateZExt(builder.CreateExtractValue(limbs, index), whole->getType());
    whole = builder.CreateOr(builder.CreateShl(limb, uint64_t{index} * limbBits), whole);
  }
  return whole;
}

} // namespace

llvm::Type *valueType(ModuleBuilder &module, const abi::Type &type) {
  return module.get<LoweredTypes>().value(type);
}

llvm::Type *memoryType(ModuleBuilder &module, const abi::Type &type) {
  return module.get<LoweredTypes>().memory(type);
}

llvm::Value *toMemoryForm(ModuleBuilder &module, llvm::IRBuilderBase &builder, llvm::Value *value,
                          const abi::Type &type) {
  if (type.is(TypeKind::Atomic)) {
    value = toMemoryForm(module, builder, value, *type.element);
    if (type.size == type.element->size)
      return value;
    // Compare-and-exchange sees the padding, so it must be zero.
    return builder.CreateInsertValue(llvm::Constant::getNullValue(memoryType(module, type)), value,
                                     0);
  }
  if (!isBitSized(type))
    return value;
  if (type.isBoolVector())
    value = packBools(builder, value, static_cast<unsigned>(type.count));
  value = builder.CreateIntCast(value, builder.getIntNTy(static_cast<unsigned>(type.size * 8)),
                                type.isSigned);
  llvm::Type *stored = memoryType(module, type);
  return stored->isArrayTy() ? splitIntoLimbs(builder, value, stored) : value;
}

llvm::Value *toValueForm(ModuleBuilder &module, llvm::IRBuilderBase &builder, llvm::Value *stored,
                         const abi::Type &type) {
  if (type.is(TypeKind::Atomic)) {
    if (type.size != type.element->size)
      stored = builder.CreateExtractValue(stored, 0);
    return toValueForm(module, builder, stored, *type.element);
  }
  if (!isBitSized(type))
    return stored;
  if (stored->getType()->isArrayTy())
    stored = joinLimbs(builder, stored);
  if (!type.isBoolVector())
    return builder.CreateTrunc(stored, valueType(module, type));
  stored = builder.CreateTrunc(stored, builder.getIntNTy(static_cast<unsigned>(type.count)));
  return builder.CreateBitCast(stored, valueType(module, type));
}

} // namespace tenon::emit

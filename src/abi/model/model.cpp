// The owner of one target's types, records and plans.
#include "abi/model/model.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <tuple>

namespace tenon::abi {
namespace {

constexpr uint32_t maxBitIntWidth = 1U << 23;
constexpr uint64_t maxVectorElements = uint64_t{1} << 28;

auto identityOf(const Type &type) {
  return std::tuple(type.kind, type.element, type.count, type.size, type.alignment, type.bits,
                    type.isSigned, type.format, type.addressSpace, type.record, type.inheritance,
                    type.natural, type.isNullPointer, type.isModalFloat);
}

uint64_t sizeOfFloat(const Target &target, FloatFormat format) {
  switch (format) {
  case FloatFormat::Half:
  case FloatFormat::BFloat:
    return 2;
  case FloatFormat::Single:
    return 4;
  case FloatFormat::Double:
    return 8;
  case FloatFormat::X87:
    return target.x87Size;
  case FloatFormat::Quad:
    break;
  }
  return 16;
}

bool isArithmetic(const Type &type) {
  return type.isIntegral() || type.is(TypeKind::Float);
}

} // namespace

struct Model::Storage {
  Type &add(const Type &type) {
    Type &added = types.emplace_back(type);
    added.id = static_cast<uint32_t>(types.size() - 1);
    return added;
  }

  std::deque<Type> types;
  std::deque<Record> records;
  std::map<decltype(identityOf(Type{})), const Type *> interned;
  std::map<const void *, std::shared_ptr<void>> caches;
};

Model::Model(const Target &target) : target_(target), storage_(std::make_unique<Storage>()) {}
Model::~Model() = default;

std::shared_ptr<void> &Model::cacheSlot(const void *key) {
  return storage_->caches[key];
}

const Type &Model::intern(const Type &type) {
  const Type *&known = storage_->interned[identityOf(type)];
  if (!known)
    known = &storage_->add(type);
  return *known;
}

const Type &Model::voidType() {
  return intern({});
}

const Type &Model::boolType() {
  return intern({.kind = TypeKind::Bool, .bits = 1, .size = 1});
}

const Type &Model::integerType(uint32_t bits, bool isSigned) {
  bits = std::bit_ceil(std::clamp(bits, 8U, 128U));
  return intern({.kind = TypeKind::Integer,
                 .isSigned = isSigned,
                 .bits = bits,
                 .size = bits / 8,
                 .alignment = target_.alignmentOfScalar(bits / 8)});
}

const Type &Model::modalFloatType() {
  return intern({.kind = TypeKind::Integer, .isModalFloat = true, .bits = 8, .size = 1});
}

const Type &Model::floatType(FloatFormat format) {
  uint64_t size = sizeOfFloat(target_, format);
  return intern({.kind = TypeKind::Float,
                 .format = format,
                 .size = size,
                 .alignment = format == FloatFormat::X87 ? target_.x87Alignment
                                                         : target_.alignmentOfScalar(size)});
}

const Type &Model::pointerType(uint32_t addressSpace, uint32_t size) {
  size = size ? std::bit_ceil(std::min(size, 16U)) : target_.pointerSize;
  return intern(
      {.kind = TypeKind::Pointer, .addressSpace = addressSpace, .size = size, .alignment = size});
}

const Type &Model::nullPointerType() {
  Type type = pointerType();
  type.isNullPointer = true;
  return intern(type);
}

const Type &Model::memberPointerType(const Record &owner, bool isMethod, Inheritance inheritance) {
  uint64_t word = target_.pointerSize;
  Type type{.kind = isMethod ? TypeKind::MethodPointer : TypeKind::DataMemberPointer,
            .size = isMethod ? 2 * word : word,
            .alignment = word,
            .record = &owner};
  if (!target_.isMicrosoft())
    return intern(type);

  type.inheritance = inheritance;
  uint64_t first = isMethod ? word : 4;
  uint64_t further = microsoftFieldsOf(type).count();
  type.size = first + 4 * further;
  // On 32-bit targets one with several fields is aligned to 8, and its size is not rounded up.
  type.alignment = word == 4 && further != 0 ? 8 : first;
  if (word == 8)
    type.size = alignUp(type.size, type.alignment);
  return intern(type);
}

MemberPointerShape shapeOfMemberPointer(const Target &target, const Type &memberPointer) {
  const bool isMethod = memberPointer.is(TypeKind::MethodPointer);
  if (target.isMicrosoft())
    return {1 + microsoftFieldsOf(memberPointer).count(), sizeof(int32_t), isMethod};
  // Itanium's first word may be a function's address or an offset in a table.
  return {isMethod ? 2U : 1U, target.pointerSize, /*startsWithFunction=*/false};
}

Result<const Type *> Model::bitIntType(uint32_t bits, bool isSigned) {
  if (bits == 0 || bits > maxBitIntWidth)
    return Error{"a _BitInt cannot have " + std::to_string(bits) + " bits"};
  uint64_t bytes = (bits + 7) / 8;
  uint64_t alignment = std::min<uint64_t>(std::bit_ceil(bytes), target_.maxBitIntAlignment);
  return &intern({.kind = TypeKind::BitInt,
                  .isSigned = isSigned,
                  .bits = bits,
                  .size = alignUp(bytes, alignment),
                  .alignment = alignment});
}

Result<const Type *> Model::complexType(const Type &element) {
  if (!isArithmetic(element))
    return Error{"the parts of a complex number must be arithmetic"};
  return &intern({.kind = TypeKind::Complex,
                  .size = 2 * element.size,
                  .alignment = element.alignment,
                  .element = &element});
}

Result<const Type *> Model::vectorType(const Type &element, uint64_t count) {
  if (!isArithmetic(element))
    return Error{"the elements of a vector must be arithmetic"};
  if (count == 0 || count > maxVectorElements)
    return Error{"a vector cannot have " + std::to_string(count) + " elements"};
  uint64_t size =
      std::bit_ceil(element.is(TypeKind::Bool) ? (count + 7) / 8 : count * element.size);
  uint64_t limit = target_.maxVectorAlignment;
  return &intern({.kind = TypeKind::Vector,
                  .size = size,
                  .alignment = limit ? std::min(size, limit) : size,
                  .element = &element,
                  .count = count});
}

Result<const Type *> Model::arrayType(const Type &element, uint64_t count) {
  if (!isComplete(element))
    return Error{"the elements of an array must have a complete type"};
  if (element.size != 0 && count > maxObjectSize / element.size)
    return Error{"an array of " + std::to_string(count) + " elements is too large"};
  uint64_t size = element.size * count;
  // An element's size need not be a multiple of its alignment. Only 32-bit Windows leaves it so.
  if (!target_.isMicrosoft() || target_.pointerSize == 8)
    size = alignUp(size, element.alignment);
  return &intern({.kind = TypeKind::Array,
                  .alignmentIsRequired = element.alignmentIsRequired,
                  .size = size,
                  .alignment = element.alignment,
                  .element = &element,
                  .count = count});
}

Result<const Type *> Model::atomicType(const Type &value) {
  if (!isComplete(value) || value.is(TypeKind::Array) || value.is(TypeKind::Atomic))
    return Error{"an atomic type must hold a complete type that is neither an array nor atomic"};
  Type type{.kind = TypeKind::Atomic,
            .size = value.size,
            .alignment = value.alignment,
            .element = &value};
  // GCC pads nothing, and leaves an odd size to libatomic.
  if (target_.followsGcc() && !std::has_single_bit(value.size))
    return &intern(type);
  // Clang aligns only what the processor can exchange, and GCC also twice that on 32-bit x86.
  const uint64_t largest = target_.isX86() && !target_.followsGcc() ? 8 : 16;
  if (value.size == 0)
    type.size = 1;
  else if (value.size <= largest)
    type.alignment = type.size = std::bit_ceil(value.size);
  return &intern(type);
}

Result<const Type *> Model::alignedType(const Type &type, uint64_t alignment) {
  if (!isComplete(type))
    return Error{"only a complete type can be given an alignment"};
  if (!isValidAlignment(alignment))
    return Error{std::to_string(alignment) + " is not a valid alignment"};
  Type aligned = type;
  aligned.natural = type.natural ? type.natural : &type;
  aligned.alignment = alignment;
  aligned.alignmentIsRequired = true;
  return &intern(aligned);
}

Record &Model::declareRecord(std::string name) {
  Record &record = storage_->records.emplace_back();
  record.name = std::move(name);
  record.type = &storage_->add({.kind = TypeKind::Record, .record = &record});
  return record;
}

void Model::markComplete(Record &record) {
  Type &type = storage_->types[record.type->id];
  type.size = record.layout.size;
  type.alignment = record.layout.alignment;
  type.alignmentIsRequired = record.options.explicitAlignment != 0;
  record.isComplete = true;
}

bool Model::owns(const Type &type) const {
  return type.id < storage_->types.size() && &storage_->types[type.id] == &type;
}

} // namespace tenon::abi

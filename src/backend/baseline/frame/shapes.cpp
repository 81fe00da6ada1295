// Where a value of each type can be held.
#include "backend/baseline/frame/shapes.h"

namespace tenon::backend::baseline {
namespace {

/// An aggregate is moved leaf by leaf, which does not suit a large one.
constexpr uint64_t mostLeaves = 32;

/// More than `mostLeaves` if a leaf is of an unknown shape.
uint64_t countLeaves(const llvm::Type &type) {
  uint64_t count = 0;
  if (const auto *array = llvm::dyn_cast<llvm::ArrayType>(&type))
    count = std::min(array->getNumElements(), mostLeaves + 1) *
            std::max<uint64_t>(countLeaves(*array->getElementType()), 1);
  else if (type.isStructTy())
    for (const llvm::Type *field : type.subtypes())
      count += countLeaves(*field);
  else
    count = shapeOf(type).kind < Shape::Aggregate ? 1 : mostLeaves + 1;
  return std::min(count, mostLeaves + 1);
}

Shape shapeOfVector(const llvm::FixedVectorType &type) {
  const Shape element = shapeOf(*type.getElementType());
  const uint64_t bits = uint64_t{element.bits} * type.getNumElements();
  if (!element.isInRegister() || !element.isWhole() || type.getNumElements() < 2 ||
      (bits != 64 && bits != 128))
    return {Shape::Unknown};
  return {Shape::Sse, static_cast<uint8_t>(bits)};
}

void addLeaves(const llvm::DataLayout &layout, llvm::Type &type, uint64_t offset,
               llvm::SmallVectorImpl<Leaf> &leaves) {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(&type)) {
    const llvm::StructLayout &fields = *layout.getStructLayout(record);
    for (const auto [index, field] : llvm::enumerate(record->elements()))
      addLeaves(layout, *field, offset + fields.getElementOffset(index), leaves);
  } else if (const auto *array = llvm::dyn_cast<llvm::ArrayType>(&type)) {
    llvm::Type &element = *array->getElementType();
    for (const uint64_t index : llvm::seq(array->getNumElements()))
      addLeaves(layout, element, offset + index * layout.getTypeAllocSize(&element), leaves);
  } else {
    leaves.push_back({shapeOf(type), static_cast<int32_t>(offset)});
  }
}

} // namespace

Shape shapeOfRarer(const llvm::Type &type) {
  switch (type.getTypeID()) {
  case llvm::Type::VoidTyID:
  case llvm::Type::LabelTyID:
  case llvm::Type::MetadataTyID:
    return {Shape::Empty};
  case llvm::Type::IntegerTyID:
    return type.getIntegerBitWidth() <= 128
               ? Shape{Shape::Pair, static_cast<uint8_t>(type.getIntegerBitWidth())}
               : Shape{Shape::Unknown};
  case llvm::Type::FloatTyID:
    return {Shape::Sse, 32};
  case llvm::Type::DoubleTyID:
    return {Shape::Sse, 64};
  case llvm::Type::FP128TyID:
    return {Shape::Sse, 128};
  case llvm::Type::X86_FP80TyID:
    return {Shape::X87, 80};
  case llvm::Type::FixedVectorTyID:
    return shapeOfVector(llvm::cast<llvm::FixedVectorType>(type));
  case llvm::Type::StructTyID:
  case llvm::Type::ArrayTyID:
    return {type.isSized() && countLeaves(type) <= mostLeaves ? Shape::Aggregate : Shape::Unknown};
  default:
    return {Shape::Unknown};
  }
}

llvm::SmallVector<Leaf, 4> leavesOf(const llvm::DataLayout &layout, llvm::Type &type) {
  llvm::SmallVector<Leaf, 4> leaves;
  addLeaves(layout, type, 0, leaves);
  return leaves;
}

} // namespace tenon::backend::baseline

// Places bit-fields under the System V psABI, and under ms_struct.
//
// A bit-field takes the next free bits, unless it would then cross a boundary that an object of its
// type could not. Packing lets it cross any. Under ms_struct it takes a whole unit of its type
// instead, and shares that only with types of the same size.
//
// No document says how these rules meet `packed` and `aligned`, and GCC and Clang differ there.
#include "abi/layout/system_v_bit_fields.h"

#include "abi/layout/layout_rules.h"
#include "abi/layout/x86_alignment.h"

#include <bit>

namespace tenon::abi {
namespace {

/// In bytes. GCC's is twice a pointer.
uint64_t largestIntegerOf(const Target &target) {
  return uint64_t{2} * target.pointerSize;
}

} // namespace

void SystemVBitFields::place(Field &field) {
  const uint64_t width = checked(field.bitWidth, "a bit-field has a width");
  if (width > field.type->size * 8)
    placeOversized(field, width);
  else if (record_.options.isMsStruct)
    target_.followsGcc() ? placeInUnitAsGcc(field, width) : placeInUnitAsClang(field, width);
  else
    target_.followsGcc() ? placeAsGcc(field, width) : placeAsClang(field, width);
}

/// The pragma prevails over the attribute. Neither has an effect on a bit-field of width zero,
/// though for GCC -fpack-struct has.
uint64_t SystemVBitFields::alignmentOf(const Field &field, uint64_t natural) const {
  if (field.bitWidth == 0U)
    return packedTo(target_.followsGcc() ? target_.defaultPacking : 0,
                    std::max(natural, field.explicitAlignment));
  if (isPacked(field) && !record_.options.isMsStruct && packing_ == 0)
    return field.explicitAlignment;
  return packedTo(packing_, std::max(natural, field.explicitAlignment));
}

void SystemVBitFields::alignRecordFor(const Field &field, uint64_t alignment) {
  if (!field.isUnnamed || target_.unnamedBitFieldsAlign)
    raiseTo(layout_.alignment, alignment);
}

void SystemVBitFields::occupy(Field &field, uint64_t offset, uint64_t width) {
  field.bitOffset = offset;
  const uint64_t end = alignUp(offset + width, 8);
  raiseTo(layout_.dataSize, end / 8);
  freeBits_ = end - (offset + width);
  openUnit_ = 0;
}

void SystemVBitFields::placeAsGcc(Field &field, uint64_t width) {
  const Type &type = *field.type;
  // A whole integer on its own boundary stays there, whatever the alignment of the declared type.
  const bool isWholeInteger = width >= 8 && width <= largestIntegerOf(target_) * 8 &&
                              std::has_single_bit(width) && nextBit() % width == 0 &&
                              !isPacked(field);
  const uint64_t alignment = alignmentOf(
      field, std::max(type.alignment, isWholeInteger ? target_.alignmentOfScalar(width / 8) : 0));
  uint64_t offset = nextBit();
  if (width == 0)
    offset = nextBitAlignedTo(alignment);
  else if (field.explicitAlignment)
    offset = nextBitAlignedTo(packedTo(packing_, field.explicitAlignment));
  const uint64_t unit = type.alignment * 8;
  const bool crosses = alignUp(offset % unit + width, unit) > type.size * 8;
  if (crosses && !isWholeInteger && !isPacked(field) && packing_ == 0)
    offset = alignUp(offset, unit);
  occupy(field, offset, width);
  alignRecordFor(field, alignment);
}

void SystemVBitFields::placeAsClang(Field &field, uint64_t width) {
  const uint64_t alignment = alignmentOf(field, field.type->alignment);
  const uint64_t wanted = field.explicitAlignment;
  const bool crosses = alignment && nextBit() % (alignment * 8) + width > field.type->size * 8;
  uint64_t offset = nextBit();
  if (width == 0 || (crosses && packing_ == 0))
    offset = nextBitAlignedTo(alignment);
  else if (wanted && packedTo(packing_, wanted) == wanted)
    offset = nextBitAlignedTo(wanted);
  occupy(field, offset, width);
  alignRecordFor(field, alignment);
}

bool SystemVBitFields::joinOpenUnit(Field &field, uint64_t width) {
  if (width == 0 || openUnit_ != field.type->size || width > freeBits_)
    return false;
  field.bitOffset = nextBit();
  freeBits_ -= width;
  return true;
}

/// A width of zero only closes the unit before it.
void SystemVBitFields::openUnit(Field &field, uint64_t width, uint64_t alignment) {
  const uint64_t offset = alignUp(layout_.dataSize, alignment);
  field.bitOffset = offset * 8;
  openUnit_ = width == 0 ? 0 : field.type->size;
  freeBits_ = openUnit_ * 8 - width;
  layout_.dataSize = offset + openUnit_;
}

void SystemVBitFields::placeInUnitAsGcc(Field &field, uint64_t width) {
  const uint64_t natural = packedTo(packing_, alignmentAsMember(target_, record_, *field.type));
  const uint64_t wanted = packedTo(packing_, std::max<uint64_t>(field.explicitAlignment, 1));
  if (width == 0 ? openUnit_ != 0 : !isPacked(field))
    raiseTo(layout_.alignment, std::max(natural, wanted));
  // A unit follows one of the same size directly.
  const bool followsOn = openUnit_ == field.type->size || (width == 0 && openUnit_ == 0);
  if (record_.isUnion)
    occupy(field, 0, width);
  else if (!joinOpenUnit(field, width))
    openUnit(field, width, isPacked(field) || followsOn ? wanted : std::max(natural, wanted));
}

void SystemVBitFields::placeInUnitAsClang(Field &field, uint64_t width) {
  if (record_.isUnion) {
    occupy(field, 0, width == 0 ? 8 : field.type->size * 8);
    return;
  }
  const uint64_t alignment =
      alignmentOf(field, width == 0 && openUnit_ == 0 ? 1 : std::bit_floor(field.type->size));
  raiseTo(layout_.alignment, alignment);
  if (joinOpenUnit(field, width))
    return;
  // A zero width of the same size gives back the bytes that the open unit has not used.
  if (width == 0 && openUnit_ == field.type->size)
    layout_.dataSize = alignUp(nextBit(), 8) / 8;
  openUnit(field, width, alignment);
}

/// Itanium C++ ABI 2.4: it is aligned as the largest integer type that its width can hold.
void SystemVBitFields::placeOversized(Field &field, uint64_t width) {
  const uint64_t limit =
      target_.followsGcc() ? largestIntegerOf(target_) : target_.maxBitIntAlignment;
  uint64_t alignment = target_.alignmentOfScalar(std::min(std::bit_floor(width / 8), limit));
  uint64_t declared = 0;
  // GCC honours packing, and the declared type's own alignment as it does for any whole integer.
  // For that one the pragma prevails over the attribute.
  if (target_.followsGcc()) {
    const uint64_t packing = isPacked(field) ? 1 : packing_;
    alignment = packedTo(packing, alignment);
    declared = packedTo(packing_ ? packing_ : packing, field.type->alignment);
  }
  const bool staysPut = packing_ != 0 || nextBit() % (field.type->size * 8) == 0;
  occupy(field, nextBitAlignedTo(std::max(alignment, staysPut ? 0 : declared)), width);
  raiseTo(layout_.alignment, std::max(alignment, declared));
}

} // namespace tenon::abi

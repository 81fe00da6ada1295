// Places fields under the System V psABI, with GCC's attributes and pragmas.
#include "abi/layout/system_v_fields.h"

#include "abi/layout/layout_rules.h"

#include <algorithm>
#include <bit>

namespace tenon::abi {

bool SystemVFields::placeAll() {
  for (Field &field : record_.fields) {
    if (!field.bitWidth)
      placeMember(field);
    else if (layout_.dataSize > maxBitFieldOffset)
      return false;
    else if (*field.bitWidth > field.type->size * 8)
      placeOversizedBitField(field, *field.bitWidth);
    else if (record_.options.isMsStruct)
      placeMsBitField(field, *field.bitWidth);
    else
      placeBitField(field, *field.bitWidth);
    raiseTo(layout_.size, layout_.dataSize);
    if (layout_.size > maxObjectSize)
      return false;
  }
  return true;
}

uint64_t SystemVFields::alignmentOf(const Field &field) const {
  const Type &element = field.type->innermostElement();
  uint64_t alignment = field.type->alignment;
  // ms_struct aligns each fundamental type to its size.
  bool isFundamental = element.is(TypeKind::Integer) || element.is(TypeKind::Float);
  if (record_.options.isMsStruct && isFundamental && std::has_single_bit(element.size))
    raiseTo(alignment, element.size);

  // Packing a record does not reach a member that is not POD, unless that is packed itself.
  const Record *member = field.type->is(TypeKind::Record) ? field.type->record : nullptr;
  bool resists = member && !member->facts.isPod && !member->options.isPacked;
  if (field.isPacked || (record_.options.isPacked && !resists))
    alignment = 1;
  // The pragma, unlike the attribute, also overrules an explicit alignment.
  return packedTo(packing_, std::max(alignment, field.explicitAlignment));
}

void SystemVFields::placeMember(Field &field) {
  freeBits_ = openUnit_ = 0;
  const Record *overlappable = overlappableClassOf(field);
  bool isEmpty = overlappable && overlappable->layout.isEmpty;
  uint64_t alignment = alignmentOf(field);
  uint64_t afterData = alignUp(layout_.dataSize, alignment);

  uint64_t offset = record_.isUnion || isEmpty ? 0 : afterData;
  if (!record_.isUnion) {
    EmptyObjects::Part part{.type = field.type, .mayOverlap = overlappable != nullptr};
    while (empties_.conflicts(part, offset))
      offset = offset < afterData ? afterData : offset + alignment;
    empties_.add(part, offset);
  }
  field.bitOffset = offset * 8;
  raiseTo(layout_.alignment, alignment);

  uint64_t end = offset + field.type->size;
  if (isEmpty) {
    raiseTo(layout_.size, end);
    return;
  }
  raiseTo(paddedEnd_, end);
  if (overlappable)
    end = offset + std::max(overlappable->layout.dataSize, overlappable->layout.nonVirtualSize);
  raiseTo(layout_.dataSize, end);
}

/// In bits. Packing has no effect on a bit-field of width zero.
uint64_t SystemVFields::bitAlignmentOf(const Field &field, uint64_t width, uint64_t natural) const {
  bool isPacked = (field.isPacked || record_.options.isPacked) && !record_.options.isMsStruct;
  if (width != 0 && isPacked && packing_ == 0)
    natural = 1;
  uint64_t alignment = std::max(natural, field.explicitAlignment * 8);
  return width == 0 ? alignment : packedTo(packing_ * 8, alignment);
}

void SystemVFields::occupyBits(Field &field, uint64_t offset, uint64_t width) {
  field.bitOffset = offset;
  uint64_t end = alignUp(offset + width, 8);
  raiseTo(layout_.dataSize, end / 8);
  freeBits_ = end - (offset + width);
  openUnit_ = 0;
}

/// A bit-field takes the next free bits, unless it would then cross a boundary that an object of
/// its type could not. Under `#pragma pack` it crosses any.
void SystemVFields::placeBitField(Field &field, uint64_t width) {
  uint64_t alignment = bitAlignmentOf(field, width, field.type->alignment * 8);
  uint64_t offset = nextBit();
  bool crosses = offset % alignment + width > field.type->size * 8;
  if (width == 0 || (crosses && packing_ == 0))
    offset = alignUp(offset, alignment);
  else if (uint64_t wanted = field.explicitAlignment;
           wanted && packedTo(packing_, wanted) == wanted)
    offset = alignUp(offset, wanted * 8);
  occupyBits(field, offset, width);
  if (!field.isUnnamed || target_.unnamedBitFieldsAlign)
    raiseTo(layout_.alignment, alignment / 8);
}

/// ms_struct takes a whole unit of the declared type, and shares it only among types of one size.
void SystemVFields::placeMsBitField(Field &field, uint64_t width) {
  uint64_t unit = field.type->size * 8;
  if (record_.isUnion) {
    field.bitOffset = 0;
    raiseTo(layout_.dataSize, width == 0 ? 1 : unit / 8);
    return;
  }
  // A zero width closes a unit, and does nothing where none is open.
  uint64_t natural = width == 0 && openUnit_ == 0 ? 1 : std::bit_floor(unit);
  uint64_t alignment = bitAlignmentOf(field, width, natural);
  raiseTo(layout_.alignment, alignment / 8);
  if (openUnit_ != unit || width > freeBits_)
    freeBits_ = 0;

  if (width != 0 && freeBits_ != 0) {
    field.bitOffset = nextBit();
    freeBits_ -= width;
    return;
  }
  field.bitOffset = alignUp(nextBit(), alignment);
  openUnit_ = width == 0 ? 0 : unit;
  freeBits_ = openUnit_ - width;
  uint64_t end = field.bitOffset + openUnit_;
  layout_.dataSize = alignUp(end, 8) / 8;
}

/// Itanium C++ ABI 2.4: it is aligned as the largest integer type that its width can hold.
void SystemVFields::placeOversizedBitField(Field &field, uint64_t width) {
  uint64_t alignment = std::min<uint64_t>(std::bit_floor(width / 8), target_.maxBitIntAlignment);
  freeBits_ = 0;
  occupyBits(field, alignUp(nextBit(), alignment * 8), width);
  raiseTo(layout_.alignment, alignment);
}

} // namespace tenon::abi

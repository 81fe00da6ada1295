// Places fields under the System V psABI, with GCC's attributes and pragmas.
#include "abi/layout/system_v_fields.h"

#include "abi/layout/layout_rules.h"
#include "abi/layout/x86_alignment.h"

#include <algorithm>
#include <bit>

namespace tenon::abi {

bool resistsPacking(const Target &target, const Field &field) {
  const Type &type = target.followsGcc() ? field.type->innermostElement() : *field.type;
  return type.is(TypeKind::Record) && !type.record->layout.isPod && !type.record->layout.isPacked;
}

bool SystemVFields::placeAll() {
  for (Field &field : record_.fields) {
    if (!field.bitWidth)
      placeMember(field);
    else if (layout_.dataSize > maxBitFieldOffset)
      return false;
    else
      bitFields_.place(field);
    raiseTo(layout_.size, layout_.dataSize);
    if (layout_.size > maxObjectSize)
      return false;
  }
  return true;
}

uint64_t SystemVFields::alignmentOf(const Field &field) const {
  const Type &element = field.type->innermostElement();
  uint64_t alignment = alignmentAsMember(target_, record_, *field.type);
  // Clang's ms_struct aligns each fundamental type to its size, though not in a flexible array.
  bool isFundamental = element.is(TypeKind::Integer) || element.is(TypeKind::Float);
  isFundamental &= !(record_.facts.hasFlexibleArray && &field == &record_.fields.back());
  if (target_.followsClang() && record_.options.isMsStruct && isFundamental &&
      std::has_single_bit(element.size))
    raiseTo(alignment, element.size);

  if (field.isPacked || (record_.options.isPacked && !resistsPacking(target_, field)))
    alignment = 1;
  // The pragma, unlike the attribute, also overrules an explicit alignment.
  return packedTo(packing_, std::max(alignment, field.explicitAlignment));
}

/// What a `[[no_unique_address]]` member of this class keeps for itself.
uint64_t SystemVFields::reservedSizeOf(const Record &member) const {
  const RecordLayout &layout = member.layout;
  uint64_t size = std::max(layout.dataSize, layout.nonVirtualSize);
  // GCC counts an empty virtual base too, up to the end of that base's own parts.
  if (target_.followsGcc())
    for (const VirtualBase &base : layout.virtualBases) {
      const RecordLayout &part = base.record->layout;
      raiseTo(size, base.offset + (part.isEmpty && part.isPod ? 0 : part.nonVirtualSize));
    }
  return size;
}

void SystemVFields::placeMember(Field &field) {
  const Record *overlappable = overlappableClassOf(field);
  const bool isEmpty = overlappable && overlappable->layout.isEmpty;
  const bool isGcc = target_.followsGcc();
  // GCC never packs an empty member, and lets it share the last byte of a bit-field.
  const bool isEmptyForGcc = isEmpty && isGcc;
  const uint64_t alignment =
      isEmptyForGcc ? std::max(field.type->alignment, field.explicitAlignment) : alignmentOf(field);
  const uint64_t afterData =
      alignUp(isEmptyForGcc ? bitFields_.nextBit() / 8 : layout_.dataSize, alignment);
  if (!isEmptyForGcc)
    bitFields_.endRun();

  uint64_t offset = record_.isUnion || isEmpty ? 0 : afterData;
  if (!record_.isUnion) {
    EmptyObjects::Part part{.type = field.type, .mayOverlap = overlappable != nullptr};
    const uint64_t step = isGcc ? field.type->alignment : alignment;
    while (empties_.conflicts(part, offset))
      offset = offset < afterData ? afterData : alignUp(offset + step, alignment);
    empties_.add(part, offset);
  }
  field.bitOffset = offset * 8;
  raiseTo(layout_.alignment, alignment);

  const uint64_t end = offset + field.type->size;
  if (isEmpty) {
    raiseTo(layout_.size, end);
    return;
  }
  if (!isGcc)
    raiseTo(paddedEnd_, end);
  raiseTo(layout_.dataSize, overlappable ? offset + reservedSizeOf(*overlappable) : end);
}

} // namespace tenon::abi

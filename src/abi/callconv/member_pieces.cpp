// A struct as the scalars of its type in LLVM, which is how Clang passes it under __regcall.
//
//   struct { char a; short b; }                 i8, i16
//   struct { char a; _Alignas(4) short b; }     i8, three i8 of padding, i16, two more of padding
#include "abi/callconv/member_pieces.h"

#include <algorithm>
#include <bit>
#include <span>

namespace tenon::abi {
namespace {

/// Some part of a value, with the size and the alignment that LLVM would give it.
struct Flattened {
  uint64_t size = 0;
  uint64_t alignment = 1;
  std::vector<Piece> pieces = {};

  void append(const Flattened &part, uint64_t offset) {
    for (const Piece &piece : part.pieces)
      pieces.push_back({static_cast<uint32_t>(offset + piece.offset), piece.carrier, {}});
    size = offset + part.size;
  }
  void padTo(uint64_t end) {
    for (; size < end; ++size)
      pieces.push_back({static_cast<uint32_t>(size), integerCarrier(1), {}});
  }
  bool covers(uint64_t byte) const {
    return std::ranges::any_of(pieces, [&](const Piece &piece) {
      return byte >= piece.offset && byte < piece.offset + piece.carrier.size();
    });
  }
};

using PlacedParts = std::vector<std::pair<uint64_t, Flattened>>;

Flattened flatten(const Type &type);
Flattened flattenRecord(const Record &record, uint64_t size);

Flattened flattenScalar(Carrier carrier) {
  const uint64_t size = std::bit_ceil(carrier.size());
  return {size, size, {{0, carrier, {}}}};
}

Flattened repeated(const Flattened &element, uint64_t count) {
  Flattened whole{.alignment = element.alignment};
  for (uint64_t index = 0; index < count && element.size != 0; ++index)
    whole.append(element, whole.size);
  return whole;
}

bool isBlank(const Type &type) {
  const auto isBlankBase = [](const Base &base) { return isBlank(*base.record->type); };
  const auto isBlankField = [](const Field &field) {
    return field.bitWidth == 0U || isBlank(*field.type);
  };
  return type.is(TypeKind::Record) && std::ranges::all_of(type.record->bases, isBlankBase) &&
         std::ranges::all_of(type.record->fields, isBlankField);
}

uint64_t endByteOf(const Field &bitField) {
  return (bitField.bitOffset + bitField.bitWidth.value_or(0) + 7) / 8;
}

/// Adds the storage of the bit-fields that start `fields`, and returns how many it holds. That is
/// an integer of up to 8 bytes for as many as it can take without reaching the next member or
/// `limit`, or else the bytes of those that cannot be parted.
size_t addBitFields(std::span<const Field> fields, uint64_t limit, PlacedParts &parts) {
  const uint64_t start = fields.front().offset();
  size_t inBytes = 0;
  size_t inInteger = 0;
  for (size_t count = 1; count <= fields.size() && fields[count - 1].bitWidth.value_or(0) != 0;
       ++count) {
    const std::span<const Field> rest = fields.subspan(count);
    if (!rest.empty() && rest.front().bitOffset % 8 != 0)
      continue;
    const uint64_t size = std::bit_ceil(endByteOf(fields[count - 1]) - start);
    if (inBytes != 0 && size > 8)
      break;
    const auto next = std::ranges::find_if(
        rest, [](const Field &field) { return field.bitWidth != 0U && !isBlank(*field.type); });
    inBytes = inBytes ? inBytes : count;
    if (start + size <= (next == rest.end() ? limit : next->offset()))
      inInteger = count;
  }
  const size_t count = inInteger ? inInteger : inBytes;
  const uint64_t size = endByteOf(fields[count - 1]) - start;
  parts.emplace_back(start, inInteger ? flattenScalar(integerCarrier(std::bit_ceil(size)))
                                      : repeated(flattenScalar(integerCarrier(1)), size));
  return count;
}

PlacedParts partsOf(const Record &record) {
  PlacedParts parts;
  for (const Base &base : record.bases)
    if (!isBlank(*base.record->type))
      parts.emplace_back(base.offset,
                         flattenRecord(*base.record, base.record->layout.nonVirtualSize));
  for (std::span<const Field> rest = record.fields; !rest.empty();) {
    const Field &field = rest.front();
    size_t count = 1;
    if (field.bitWidth.value_or(0) != 0)
      count = addBitFields(record.isUnion ? rest.first(1) : rest, record.layout.dataSize, parts);
    else if (!field.isBitField() && !isBlank(*field.type))
      parts.emplace_back(field.offset(), flatten(*field.type));
    rest = rest.subspan(count);
  }
  return parts;
}

/// The most aligned member stands for all. Clang loses what the others have in its gaps.
Flattened flattenUnion(const PlacedParts &members, uint64_t size) {
  const auto rank = [](const auto &member) {
    return std::pair(member.second.alignment, member.second.size);
  };
  Flattened whole = members.empty() ? Flattened() : std::ranges::max(members, {}, rank).second;
  for (uint32_t byte = 0; byte < whole.size; ++byte)
    if (!whole.covers(byte) && std::ranges::any_of(members, [&](const auto &member) {
          return member.second.covers(byte);
        }))
      whole.pieces.push_back({byte, integerCarrier(1), {}});
  std::ranges::sort(whole.pieces, {}, &Piece::offset);
  whole.padTo(size);
  if (size % whole.alignment != 0)
    whole.alignment = 1;
  return whole;
}

Flattened flattenRecord(const Record &record, uint64_t size) {
  const PlacedParts parts = partsOf(record);
  if (record.isUnion)
    return flattenUnion(parts, size);
  Flattened whole;
  bool isPacked = false;
  for (const auto &[offset, part] : parts) {
    whole.alignment = std::max(whole.alignment, part.alignment);
    isPacked |= offset % part.alignment != 0;
  }
  isPacked |= (record.layout.size | record.layout.nonVirtualSize) % whole.alignment != 0;
  if (isPacked)
    whole.alignment = 1;
  for (const auto &[offset, part] : parts) {
    if (isPacked || alignUp(whole.size, part.alignment) != offset)
      whole.padTo(offset);
    whole.append(part, offset);
  }
  // At the end, no alignment above an integer's explains it.
  if (alignUp(whole.size, std::min<uint64_t>(whole.alignment, 16)) != size)
    whole.padTo(size);
  whole.size = size;
  return whole;
}

Flattened flatten(const Type &type) {
  switch (type.kind) {
  case TypeKind::Record:
    return flattenRecord(*type.record, type.size);
  case TypeKind::Array:
    return repeated(flatten(*type.element), type.count);
  case TypeKind::Complex:
    return repeated(flatten(*type.element), 2);
  case TypeKind::MethodPointer:
    return repeated(flattenScalar(integerCarrier(type.size / 2)), 2);
  case TypeKind::Atomic: {
    Flattened whole = flatten(*type.element);
    whole.padTo(type.size);
    return whole;
  }
  case TypeKind::Vector:
    return flattenScalar(type.isBoolVector() ? integerCarrier(type.size) : lanesOf(type));
  default:
    return type.size % 16 == 8 && type.size > 16
               ? repeated(flattenScalar(integerCarrier(1)), type.size)
               : flattenScalar(carrierOf(type));
  }
}

} // namespace

std::vector<Piece> memberPiecesOf(const Type &type) {
  return flatten(type).pieces;
}

} // namespace tenon::abi

// What a Microsoft record is made of: "Blocks" and "Gaps" in docs/internals/microsoft-layout.md.
#include "abi/layout/microsoft_blocks.h"

#include "abi/layout/layout_rules.h"

namespace tenon::abi {
namespace {

Block baseBlock(uint64_t packing, const Record &base, uint64_t &offset) {
  const RecordLayout &layout = base.layout;
  const uint64_t packed = packedTo(packing, layout.alignment);
  return {.size = layout.nonVirtualSize,
          .alignment = std::max(packed, layout.requiredAlignment),
          .lentAlignment = packed,
          .requiredAlignment = layout.requiredAlignment,
          .ofClass = &layout,
          .baseOffset = &offset};
}

/// Whether `next` would put an empty object at the address of one that ends the row of bases.
bool meetsHollowEnd(const Record &record, const std::vector<Block> &row, const Record &next) {
  return !row.empty() && !record.options.hasEmptyBases && row.back().ofClass->endsWithEmptyObject &&
         next.layout.startsWithEmptyBase;
}

/// The block of `fields` as if it were an ordinary member of the type of the first.
Block fieldBlock(uint64_t packing, std::span<Field> fields) {
  const Field &field = fields.front();
  const Type &type = *field.type;
  const Type &element = type.innermostElement();
  const RecordLayout *ofClass = element.is(TypeKind::Record) ? &element.record->layout : nullptr;
  const uint64_t required =
      std::max({field.explicitAlignment, type.alignmentIsRequired ? type.alignment : 0,
                ofClass ? ofClass->requiredAlignment : 0});
  const uint64_t natural = (type.natural ? *type.natural : type).alignment;
  const uint64_t alignment = std::max(required, field.isPacked ? 1 : packedTo(packing, natural));
  return {.start = Block::Start::AfterData,
          .size = type.size,
          .alignment = alignment,
          .lentAlignment = alignment,
          .requiredAlignment = required,
          .ofClass = ofClass,
          .fields = fields};
}

Block memberBlock(uint64_t packing, Field &member) {
  Block block = fieldBlock(packing, {&member, 1});
  const Record *overlappable = overlappableClassOf(member);
  if (overlappable && overlappable->layout.isEmpty && overlappable->fields.empty()) {
    block.start = Block::Start::AtZero;
    block.holdsData = false;
  }
  return block;
}

/// How many fields are in the unit that the first of them opens.
size_t unitLengthOf(std::span<const Field> fields) {
  const uint64_t size = fields.front().type->size;
  uint64_t bits = 0;
  const auto end = std::ranges::find_if(fields, [&](const Field &field) {
    bits += widthInUnit(field);
    return widthInUnit(field) == 0 || field.type->size != size || bits > size * 8;
  });
  return static_cast<size_t>(end - fields.begin());
}

/// The block that starts with the bit-field at `index`.
Block bitFieldBlock(uint64_t packing, Record &record, size_t index) {
  const std::span<Field> rest = std::span(record.fields).subspan(index);
  const bool hasBits = widthInUnit(rest.front()) != 0;
  const bool followsUnit = index != 0 && widthInUnit(record.fields[index - 1]) != 0;
  if (!hasBits && !followsUnit)
    return {.holdsData = false, .fields = rest.first(1)};
  if (record.isUnion)
    return {.size = rest.front().type->size, .fields = rest.first(1)};
  Block block = fieldBlock(packing, rest.first(hasBits ? unitLengthOf(rest) : 1));
  block.start = Block::Start::AfterAll;
  block.size = hasBits ? block.size : 0;
  block.requiredAlignment = 0;
  return block;
}

} // namespace

uint64_t microsoftPackingOf(const Target &target, const Record &record) {
  const LayoutOptions &options = record.options;
  if (options.isPacked)
    return 1;
  // A pragma replaces /Zp, even one that is too wide to pack anything.
  if (options.packing == 0)
    return target.defaultPacking;
  return options.packing <= target.pointerSize ? options.packing : 0;
}

std::vector<Block> nonVirtualBlocksOf(const Target &target, Record &record) {
  const uint64_t packing = microsoftPackingOf(target, record);
  std::vector<Base *> bases;
  for (Base &base : record.bases)
    if (!base.isVirtual)
      bases.push_back(&base);
  std::ranges::sort(bases, {}, [](const Base *base) {
    return std::pair(!base->record->layout.hasExtendableVfptr(), base);
  });

  std::vector<Block> row;
  row.reserve(bases.size() + record.fields.size());
  for (Base *base : bases) {
    if (meetsHollowEnd(record, row, *base->record))
      row.push_back({.size = 1});
    Block &block = row.emplace_back(baseBlock(packing, *base->record, base->offset));
    if (record.options.hasEmptyBases && block.ofClass->isEmpty && block.size == 0)
      block.start = Block::Start::AtZero;
  }
  for (size_t index = 0; index < record.fields.size(); index += row.back().fields.size()) {
    Field &field = record.fields[index];
    row.push_back(field.isBitField() ? bitFieldBlock(packing, record, index)
                                     : memberBlock(packing, field));
    if (record.isUnion)
      row.back().start = Block::Start::AtZero;
  }
  return row;
}

std::vector<Block> virtualBlocksOf(const Target &target, Record &record) {
  constexpr uint64_t gapSize = 4;
  const uint64_t packing = microsoftPackingOf(target, record);
  const uint64_t aligned = std::max(packedTo(packing, gapSize), record.layout.requiredAlignment);
  std::vector<Block> row;
  for (VirtualBase &base : record.layout.virtualBases) {
    if (base.hasVtordisp || meetsHollowEnd(record, row, *base.record))
      row.push_back({.size = gapSize, .alignment = aligned, .lentAlignment = aligned});
    row.push_back(baseBlock(packing, *base.record, base.offset));
  }
  return row;
}

} // namespace tenon::abi

// Swift's conventions, by "Physical lowering" in Swift's document CallingConvention.rst.
//
// A value is mapped as ranges of bytes, each with a machine type or opaque. Floats, vectors and
// integers above a word keep their types, unless they are misaligned or overlap something else. All
// other data is gathered into the smallest aligned integer that covers it within each word:
//
//   struct { char a; short b; float c; char d; }      i32 at 0, float at 4, i8 at 8
//
// What needs more than a few registers goes by its address. That limit, and which vectors a
// processor keeps whole, are as Clang has them.
#include "abi/callconv/x86_words.h"

#include <algorithm>
#include <bit>

namespace tenon::abi {
namespace {

/// No value with more scalars than this fits in registers.
constexpr size_t mostSwiftRanges = 256;

struct Range {
  uint64_t offset;
  uint64_t size;
  /// Unset if the bytes are opaque.
  std::optional<Carrier> type;

  uint64_t end() const { return offset + size; }
  bool isVector() const { return type && type->lanes != 0; }
  bool overlaps(const Range &other) const { return offset < other.end() && other.offset < end(); }
  bool operator==(const Range &) const = default;
};

class TypedLayout {
public:
  explicit TypedLayout(const Target &target) : target_(target) {}

  void add(const Type &type, uint64_t offset);
  /// Unset if there is far too much.
  std::optional<std::vector<Piece>> legalSequence();

private:
  bool isLegalVector(Carrier vector) const;
  void addTyped(Carrier type, uint64_t offset);
  void addLanes(Carrier vector, uint64_t offset, uint32_t mostAtOnce);
  void addMembers(const Record &record, uint64_t offset);
  bool isTroubled(const Range &range) const;
  bool resolveOneConflict();

  const Target &target_;
  std::vector<Range> ranges_;
};

bool TypedLayout::isLegalVector(Carrier vector) const {
  if (!target_.isAArch64())
    return vector.lanes > 1 && vector.size() > 8 && vector.size() <= 16;
  return vector.size() == 8 || (vector.size() == 16 && vector.lanes > 1);
}

void TypedLayout::addTyped(Carrier type, uint64_t offset) {
  if (const Range range{offset, type.size(), type}; std::ranges::count(ranges_, range) == 0)
    ranges_.push_back(range);
}

/// Cuts the longest legal vectors from the front, and adds what none can hold lane by lane.
void TypedLayout::addLanes(Carrier vector, uint64_t offset, uint32_t mostAtOnce) {
  for (uint32_t left = vector.lanes; left != 0 && ranges_.size() <= mostSwiftRanges;) {
    Carrier part{vector.kind, vector.bits, std::min(left, mostAtOnce)};
    while (part.lanes != 0 && !(isLegalVector(part) && (part.lanes > 1 || vector.lanes == 1)))
      part.lanes = std::bit_floor(part.lanes - 1);
    addTyped(part, offset);
    offset += part.size();
    left -= std::max(part.lanes, 1U);
  }
}

void TypedLayout::addMembers(const Record &record, uint64_t offset) {
  for (const Base &base : record.bases)
    add(*base.record->type, offset + base.offset);
  for (const Field &field : record.fields) {
    if (!field.bitWidth)
      add(*field.type, offset + field.offset());
    else if (*field.bitWidth != 0)
      ranges_.push_back(
          {offset + field.offset(), (field.bitOffset % 8 + *field.bitWidth + 7) / 8, {}});
  }
}

void TypedLayout::add(const Type &type, uint64_t offset) {
  if (type.size == 0 || ranges_.size() > mostSwiftRanges)
    return;
  switch (type.kind) {
  case TypeKind::Record:
    return addMembers(*type.record, offset);
  case TypeKind::Complex:
  case TypeKind::Array:
    for (uint64_t at = 0; at < type.size && at <= mostSwiftRanges * type.element->size;
         at += type.element->size)
      add(*type.element, offset + at);
    return;
  case TypeKind::Atomic:
    if (type.size != type.element->size)
      ranges_.push_back({offset + type.element->size, type.size - type.element->size, {}});
    return add(*type.element, offset);
  case TypeKind::Vector:
    if (type.isBoolVector())
      break;
    return addLanes(lanesOf(type), offset, static_cast<uint32_t>(type.count));
  case TypeKind::Bool:
    return addTyped({Carrier::Kind::Integer, 1}, offset);
  case TypeKind::BitInt:
    if (type.bits >= 8 && type.bits <= 64 && std::has_single_bit(type.bits))
      return addTyped(carrierOf(type), offset);
    return ranges_.push_back({offset, (type.bits + 7) / 8, {}});
  case TypeKind::DataMemberPointer:
  case TypeKind::MethodPointer:
    break;
  default:
    return addTyped(carrierOf(type), offset);
  }
  ranges_.push_back({offset, type.size, {}});
}

/// Whether a typed range is misaligned, or conflicts with another.
bool TypedLayout::isTroubled(const Range &range) const {
  const auto conflicts = [&](const Range &other) {
    return range.overlaps(other) && range != other;
  };
  return range.type &&
         (range.offset % std::bit_ceil(range.size) != 0 || std::ranges::any_of(ranges_, conflicts));
}

/// A vector is taken apart first, since its parts may then agree with what they overlap. Clang only
/// halves one that was there before the other member.
bool TypedLayout::resolveOneConflict() {
  auto found = ranges_.end();
  for (auto each = ranges_.begin(); each != ranges_.end(); ++each)
    if (isTroubled(*each) &&
        (found == ranges_.end() ||
         std::pair(each->isVector(), each->size) > std::pair(found->isVector(), found->size)))
      found = each;
  if (found == ranges_.end())
    return false;
  const Range range = *found;
  if (!range.isVector() || !range.type) {
    found->type.reset();
    return true;
  }
  const bool cameFirst = std::none_of(ranges_.begin(), found,
                                      [&](const Range &other) { return other.overlaps(range); });
  std::vector<Range> later(found + 1, ranges_.end());
  ranges_.erase(found, ranges_.end());
  addLanes(*range.type, range.offset, cameFirst ? range.type->lanes / 2 : 0);
  std::erase_if(later, [&](const Range &other) {
    return other.type && std::ranges::count(ranges_, other) != 0;
  });
  ranges_.insert(ranges_.end(), later.begin(), later.end());
  return true;
}

std::optional<std::vector<Piece>> TypedLayout::legalSequence() {
  while (ranges_.size() <= mostSwiftRanges && resolveOneConflict()) {
  }
  if (ranges_.size() > mostSwiftRanges)
    return std::nullopt;
  std::ranges::sort(ranges_, {}, &Range::offset);
  const uint64_t word = target_.pointerSize;
  std::vector<Piece> pieces;
  // The data that the last piece covers, while more may join it.
  std::optional<Range> open;
  for (const Range &range : ranges_) {
    const bool isInteger =
        range.type && !range.isVector() && range.type->kind <= Carrier::Kind::Pointer;
    const bool joins = open && open->offset / word == range.offset / word;
    if (range.type && !(isInteger && joins)) {
      pieces.push_back({static_cast<uint32_t>(range.offset), *range.type, {}});
      open = isInteger && range.size < word ? std::optional(range) : std::nullopt;
      continue;
    }
    for (uint64_t start = range.offset; start < range.end(); start = alignUp(start + 1, word)) {
      if (open && start < open->offset / word * word)
        continue;
      if (!open || open->offset / word != start / word) {
        open = Range{start, 0, {}};
        pieces.emplace_back();
      }
      open->size =
          std::max(open->end(), std::min(range.end(), alignUp(start + 1, word))) - open->offset;
      const uint64_t unit = std::bit_ceil((open->offset ^ (open->end() - 1)) + 1);
      pieces.back() = {static_cast<uint32_t>(open->offset / unit * unit), integerCarrier(unit), {}};
    }
  }
  return pieces;
}

bool fitsSwiftRegisters(const Target &target, const std::vector<Piece> &pieces) {
  uint64_t registers = 0;
  for (const Piece &piece : pieces)
    registers += piece.carrier.kind == Carrier::Kind::Integer && piece.carrier.lanes == 0
                     ? alignUp(piece.carrier.size(), target.pointerSize) / target.pointerSize
                     : 1;
  return registers <= (target.isX86() ? 3 : 4);
}

Passing classifyForSwift(const Target &target, const Type &declared) {
  const Type &type = plainType(declared);
  Passing byAddress = target.isX86() ? x86Address(type) : passByReference(type);
  if (type.is(TypeKind::Void))
    return {};
  if (needsAddress(type))
    return byAddress;
  if (!isX86Aggregate(type) && !type.is(TypeKind::Vector))
    return passScalar(declared, type, Extension::None, {{0, carrierOf(type), {}}});
  if (type.is(TypeKind::Complex)) {
    const Carrier part = carrierOf(*type.element);
    return {.way = Passing::Coerced{},
            .pieces = {{0, part, {}}, {static_cast<uint32_t>(type.element->size), part, {}}}};
  }
  TypedLayout layout(target);
  layout.add(type, 0);
  std::optional<std::vector<Piece>> pieces = layout.legalSequence();
  if (!pieces || !fitsSwiftRegisters(target, *pieces))
    return byAddress;
  return pieces->empty() ? Passing()
                         : Passing{.way = Passing::Coerced{}, .pieces = std::move(*pieces)};
}

} // namespace

CallPlan classifySwift(const Target &target, const Signature &signature) {
  CallPlan plan;
  plan.result = classifyForSwift(target, *signature.result);
  for (const Type *parameter : signature.parameters)
    plan.parameters.push_back(classifyForSwift(target, *parameter));
  return plan;
}

} // namespace tenon::abi

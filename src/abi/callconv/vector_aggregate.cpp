// The homogeneous aggregates of __vectorcall and of AArch64.
#include "abi/callconv/vector_aggregate.h"

#include <algorithm>

namespace tenon::abi {
namespace {

constexpr uint64_t maxHomogeneousMembers = 4;

bool hasNoElements(const Type &type) {
  return type.is(TypeKind::Array) && (type.count == 0 || hasNoElements(*type.element));
}

/// How many members there are, or nothing if the aggregate is not homogeneous.
using MemberCount = std::optional<uint64_t>;

/// Counts members that are all like the first.
class MemberCounter {
public:
  explicit MemberCounter(Homogeneity rules)
      : isAapcs_(rules != Homogeneity::VectorCall), isGcc_(rules == Homogeneity::Aapcs64) {}

  MemberCount count(const Type &type);
  const Type *first = nullptr;

private:
  MemberCount countInPart(const Type &type);
  MemberCount countInField(const Record &record, const Field &field);
  MemberCount countInRecord(const Record &record);

  bool isAapcs_;
  bool isGcc_;
};

/// Clang passes over whatever holds no data, and GCC only over what takes no room.
MemberCount MemberCounter::countInPart(const Type &type) {
  return !isGcc_ && holdsNoData(type) ? 0 : count(type);
}

MemberCount MemberCounter::countInField(const Record &record, const Field &field) {
  // GCC overlooks a bit-field of no width only in a struct, and __vectorcall only in C++.
  if (field.bitWidth == 0 && (isGcc_ ? !record.isUnion : isAapcs_ || record.facts.isCxx))
    return 0;
  if (hasNoElements(*field.type) &&
      !(isGcc_ && isOnlyCxx(record) && !isFlexibleArray(record, field)))
    return std::nullopt;
  if (isGcc_ && !record.isUnion && field.noUniqueAddress && field.type->is(TypeKind::Record) &&
      field.type->record->layout.isEmpty)
    return 0;
  return countInPart(*field.type);
}

MemberCount MemberCounter::countInRecord(const Record &record) {
  uint64_t total = 0;
  const auto add = [&](MemberCount members) {
    total = record.isUnion ? std::max(total, members.value_or(0)) : total + members.value_or(0);
    return members.has_value();
  };
  for (const Base &base : record.bases)
    if (!base.record->layout.isEmpty && !add(countInPart(*base.record->type)))
      return std::nullopt;
  for (const Field &field : record.fields)
    if (!add(countInField(record, field)))
      return std::nullopt;
  return total * (first ? first->size : 0) == record.type->size ? MemberCount(total) : std::nullopt;
}

MemberCount MemberCounter::count(const Type &type) {
  if (type.is(TypeKind::Array) || type.is(TypeKind::Complex)) {
    const MemberCount each = count(*type.element);
    return each ? MemberCount(*each * (type.is(TypeKind::Array) ? type.count : 2)) : each;
  }
  if (type.is(TypeKind::Atomic))
    return isGcc_ && type.size == type.element->size ? count(*type.element) : std::nullopt;
  if (type.is(TypeKind::Record))
    return countInRecord(*type.record);
  const bool isFloat = type.is(TypeKind::Float) && type.format != FloatFormat::X87;
  const bool isSimd = type.is(TypeKind::Vector) && type.size >= (isAapcs_ ? 8 : 16) &&
                      type.size <= (isAapcs_ ? 16 : 64);
  if (!isFloat && !isSimd)
    return std::nullopt;
  if (!first)
    first = &type;
  return first->kind == type.kind && first->size == type.size ? MemberCount(1) : std::nullopt;
}

} // namespace

std::vector<Piece> homogeneousMembersOf(const Type &type, Homogeneity rules) {
  MemberCounter counter(rules);
  const uint64_t count = counter.count(type).value_or(0);
  std::vector<Piece> pieces;
  for (uint64_t index = 0; index < count && count <= maxHomogeneousMembers; ++index)
    pieces.push_back({static_cast<uint32_t>(index * counter.first->size),
                      carrierOf(*counter.first),
                      {Location::Kind::Vector, index}});
  return pieces;
}

} // namespace tenon::abi

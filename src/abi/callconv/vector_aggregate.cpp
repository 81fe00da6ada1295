// The homogeneous aggregates of __vectorcall and of AArch64.
#include "abi/callconv/vector_aggregate.h"

#include <algorithm>

namespace tenon::abi {
namespace {

constexpr uint64_t maxHomogeneousMembers = 4;

bool hasNoElements(const Type &type) {
  return type.is(TypeKind::Array) && (type.count == 0 || hasNoElements(*type.element));
}

/// Counts members that are all like the first.
class MemberCounter {
public:
  explicit MemberCounter(Homogeneity rules) : isAapcs_(rules == Homogeneity::Aapcs64) {}

  /// Zero if `type` is not homogeneous.
  uint64_t count(const Type &type);
  const Type *first = nullptr;

private:
  uint64_t countInRecord(const Record &record);

  bool isAapcs_;
};

uint64_t MemberCounter::countInRecord(const Record &record) {
  uint64_t total = 0;
  const auto add = [&](const Type &type) {
    if (holdsNoData(type) && !hasNoElements(type))
      return true;
    const uint64_t members = count(type);
    total = record.isUnion ? std::max(total, members) : total + members;
    return members != 0;
  };
  for (const Base &base : record.bases)
    if (!add(*base.record->type))
      return 0;
  // For __vectorcall only C++ overlooks a bit-field of no width.
  for (const Field &field : record.fields)
    if (!((isAapcs_ || record.facts.isCxx) && field.bitWidth == 0) && !add(*field.type))
      return 0;
  return first && total * first->size == record.type->size ? total : 0;
}

uint64_t MemberCounter::count(const Type &type) {
  if (type.is(TypeKind::Array))
    return type.count * count(*type.element);
  if (type.is(TypeKind::Complex))
    return 2 * count(*type.element);
  if (type.is(TypeKind::Record))
    return countInRecord(*type.record);
  const bool isFloat = type.is(TypeKind::Float) && type.format != FloatFormat::X87;
  const bool isSimd = type.is(TypeKind::Vector) && type.size >= (isAapcs_ ? 8 : 16) &&
                      type.size <= (isAapcs_ ? 16 : 64);
  if (!isFloat && !isSimd)
    return 0;
  if (!first)
    first = &type;
  return first->kind == type.kind && first->size == type.size ? 1 : 0;
}

} // namespace

std::vector<Piece> homogeneousMembersOf(const Type &type, Homogeneity rules) {
  MemberCounter counter(rules);
  const uint64_t count = counter.count(type);
  std::vector<Piece> pieces;
  for (uint64_t index = 0; index < count && count <= maxHomogeneousMembers; ++index)
    pieces.push_back({static_cast<uint32_t>(index * counter.first->size),
                      carrierOf(*counter.first),
                      {Location::Kind::Vector, index}});
  return pieces;
}

} // namespace tenon::abi

// Chooses the bytes through which each bit-field is read and written.
//
// A run of adjacent bit-fields is one memory location, so an access may cover any of the run and
// the padding after it, but nothing else. Within that, neighbours share one access up to the size
// of a register, which lets the optimiser merge their loads and stores.
#include "abi/layout/layout_rules.h"
#include "abi/layout/record_layout.h"

#include <algorithm>
#include <bit>
#include <span>

namespace tenon::abi {
namespace {

/// Bit-fields that cannot be parted, because each shares a byte with the next.
struct BitCluster {
  uint64_t begin = 0;
  uint64_t end = 0;
  /// How far an access that ends with this cluster may reach.
  uint64_t limit = 0;
  std::span<Field> fields;
};

bool holdsBits(const Field &field) {
  return field.bitWidth.value_or(0) != 0;
}

uint32_t valueWidthOf(const Field &field) {
  uint64_t typeBits = field.type->is(TypeKind::Bool) ? 8 : field.type->bits;
  return static_cast<uint32_t>(std::min(field.bitWidth.value_or(0), typeBits));
}

uint64_t endOfValue(const Field &field) {
  return (field.bitOffset + valueWidthOf(field) + 7) / 8;
}

std::vector<BitCluster> clustersOf(std::span<Field> run, uint64_t limit) {
  std::vector<BitCluster> clusters;
  for (Field &field : run) {
    BitCluster *last = clusters.empty() ? nullptr : &clusters.back();
    if (last && field.offset() < last->end) {
      raiseTo(last->end, endOfValue(field));
      last->fields = {last->fields.data(), last->fields.size() + 1};
      continue;
    }
    if (last)
      last->limit = field.offset();
    clusters.push_back({field.offset(), endOfValue(field), limit, {&field, 1}});
  }
  return clusters;
}

/// The size of one access from `first` through `last`, or zero if no register size fits.
uint64_t accessSize(const BitCluster &first, const BitCluster &last) {
  uint64_t size = std::bit_ceil(last.end - first.begin);
  // Device registers expect the declared type, so that is used where there is room for it.
  uint64_t declared = first.fields.front().type->size;
  if (declared > size && declared <= 8 && first.begin % declared == 0 &&
      first.begin + declared <= last.limit)
    return declared;
  return first.begin + size <= last.limit ? size : 0;
}

/// AAPCS64 10.1.8.5: a volatile bit-field is reached through a container of its declared type,
/// where that lies within the run's own bytes.
BitFieldAccess containerAccess(const Field &field, uint64_t begin, uint64_t limit) {
  const uint64_t size = field.type->size;
  const uint64_t offset = field.offset() / size * size;
  if (offset < begin || offset + size > limit || endOfValue(field) > offset + size)
    return field.access;
  return {offset, static_cast<uint32_t>(size), static_cast<uint32_t>(field.bitOffset - offset * 8),
          field.access.width};
}

void assignRun(const Target &target, std::span<Field> run, uint64_t limit) {
  std::vector<BitCluster> clusters = clustersOf(run, limit);
  for (size_t first = 0; first < clusters.size();) {
    uint64_t begin = clusters[first].begin;
    uint64_t size = clusters[first].end - begin;
    size_t last = first;
    for (size_t next = first; next < clusters.size(); ++next) {
      if (next != first && clusters[next].end - begin > target.pointerSize)
        break;
      if (uint64_t fitting = accessSize(clusters[first], clusters[next])) {
        size = fitting;
        last = next;
      }
    }
    for (; first <= last; ++first)
      for (Field &field : clusters[first].fields)
        field.access = {begin, static_cast<uint32_t>(size),
                        static_cast<uint32_t>(field.bitOffset - begin * 8), valueWidthOf(field)};
  }
  for (Field &field : run)
    field.volatileAccess =
        target.isAArch64() ? containerAccess(field, run.front().offset(), limit) : field.access;
}

/// Where each thing with storage starts, in order, with the start of the reusable tail padding.
std::vector<uint64_t> storageStarts(const Target &target, const Record &record) {
  const RecordLayout &layout = record.layout;
  std::vector<uint64_t> starts{std::min(layout.dataSize, layout.nonVirtualSize)};
  for (const Field &field : record.fields)
    if (!isZeroSize(target, field))
      starts.push_back(field.offset());
  for (const Base &base : record.bases)
    if (!base.record->layout.isEmpty)
      starts.push_back(base.offset);
  for (const VirtualBase &base : layout.virtualBases)
    if (!base.record->layout.isEmpty)
      starts.push_back(base.offset);
  std::ranges::sort(starts);
  return starts;
}

} // namespace

void assignBitFieldAccess(const Target &target, Record &record) {
  std::vector<Field> &fields = record.fields;
  if (std::ranges::none_of(fields, holdsBits))
    return;
  std::vector<uint64_t> starts = storageStarts(target, record);
  for (auto first = fields.begin(); first != fields.end();) {
    if (!holdsBits(*first)) {
      ++first;
      continue;
    }
    auto end = first + 1;
    while (!record.isUnion && end != fields.end() && holdsBits(*end) &&
           end->bitOffset > end[-1].bitOffset)
      ++end;
    uint64_t runEnd = endOfValue(end[-1]);
    auto next = std::ranges::lower_bound(starts, runEnd);
    assignRun(target, {first, end}, next == starts.end() ? runEnd : *next);
    first = end;
  }
}

} // namespace tenon::abi

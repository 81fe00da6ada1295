// Places bit-fields under the System V psABI, and under ms_struct.
#pragma once

#include "abi/model/record.h"

namespace tenon::abi {

/// Appends bit-fields to what `record.layout` holds so far, keeping its dataSize and alignment up
/// to date. Offsets and widths are in bits, and alignments in bytes.
class SystemVBitFields {
public:
  SystemVBitFields(const Target &target, Record &record, uint64_t packing)
      : target_(target), record_(record), layout_(record.layout), packing_(packing) {}

  void place(Field &field);
  /// Another member has come, so that later bit-fields share nothing with earlier ones.
  void endRun() { freeBits_ = openUnit_ = 0; }
  uint64_t nextBit() const { return record_.isUnion ? 0 : layout_.dataSize * 8 - freeBits_; }

private:
  void placeAsGcc(Field &field, uint64_t width);
  void placeAsClang(Field &field, uint64_t width);
  void placeInUnitAsGcc(Field &field, uint64_t width);
  void placeInUnitAsClang(Field &field, uint64_t width);
  void placeOversized(Field &field, uint64_t width);

  bool isPacked(const Field &field) const { return field.isPacked || record_.options.isPacked; }
  uint64_t alignmentOf(const Field &field, uint64_t natural) const;
  uint64_t nextBitAlignedTo(uint64_t alignment) const { return alignUp(nextBit(), alignment * 8); }
  void alignRecordFor(const Field &field, uint64_t alignment);
  void occupy(Field &field, uint64_t offset, uint64_t width);
  bool joinOpenUnit(Field &field, uint64_t width);
  void openUnit(Field &field, uint64_t width, uint64_t alignment);

  const Target &target_;
  Record &record_;
  RecordLayout &layout_;
  uint64_t packing_;
  /// The bits before the end of the data that a bit-field may still take.
  uint64_t freeBits_ = 0;
  /// ms_struct: the size in bytes of the unit that they belong to, or zero.
  uint64_t openUnit_ = 0;
};

} // namespace tenon::abi

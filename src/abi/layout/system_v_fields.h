// Places fields under the System V psABI, with GCC's attributes and pragmas.
#pragma once

#include "abi/layout/empty_objects.h"
#include "abi/model/model.h"

namespace tenon::abi {

/// Appends fields to what `record.layout` holds so far, keeping its size, dataSize and alignment
/// up to date.
class SystemVFields {
public:
  SystemVFields(const Target &target, Record &record, EmptyObjects &empties, uint64_t packing)
      : target_(target), record_(record), layout_(record.layout), empties_(empties),
        packing_(packing) {}

  /// False if the record grows too large.
  bool placeAll();
  /// The end of the last member, with tail padding that later members were allowed to reuse.
  uint64_t paddedEnd() const { return paddedEnd_; }

private:
  uint64_t alignmentOf(const Field &field) const;
  void placeMember(Field &field);
  void placeBitField(Field &field, uint64_t width);
  void placeMsBitField(Field &field, uint64_t width);
  void placeOversizedBitField(Field &field, uint64_t width);

  uint64_t bitAlignmentOf(const Field &field, uint64_t width, uint64_t natural) const;
  uint64_t nextBit() const { return record_.isUnion ? 0 : layout_.dataSize * 8 - freeBits_; }
  void occupyBits(Field &field, uint64_t offset, uint64_t width);

  const Target &target_;
  Record &record_;
  RecordLayout &layout_;
  EmptyObjects &empties_;
  uint64_t packing_;
  uint64_t paddedEnd_ = 0;
  /// The bits before the end of the data that a bit-field may still take.
  uint64_t freeBits_ = 0;
  /// ms_struct: the size in bits of the unit that they belong to, or zero.
  uint64_t openUnit_ = 0;
};

} // namespace tenon::abi

// Places fields under the System V psABI, with GCC's attributes and pragmas.
#pragma once

#include "abi/layout/empty_objects.h"
#include "abi/layout/system_v_bit_fields.h"
#include "abi/model/model.h"

namespace tenon::abi {

/// Packing a record does not reach a member that is not POD, unless that is packed itself.
bool resistsPacking(const Target &target, const Field &field);

/// Appends fields to what `record.layout` holds so far, keeping its size, dataSize and alignment
/// up to date.
class SystemVFields {
public:
  SystemVFields(const Target &target, Record &record, EmptyObjects &empties, uint64_t packing)
      : target_(target), record_(record), layout_(record.layout), empties_(empties),
        packing_(packing), bitFields_(target, record, packing) {}

  /// False if the record grows too large.
  bool placeAll();
  /// For Clang: the end of the last member, with tail padding that later members were allowed to
  /// reuse.
  uint64_t paddedEnd() const { return paddedEnd_; }

private:
  uint64_t alignmentOf(const Field &field) const;
  uint64_t reservedSizeOf(const Record &member) const;
  void placeMember(Field &field);

  const Target &target_;
  Record &record_;
  RecordLayout &layout_;
  EmptyObjects &empties_;
  uint64_t packing_;
  uint64_t paddedEnd_ = 0;
  SystemVBitFields bitFields_;
};

} // namespace tenon::abi

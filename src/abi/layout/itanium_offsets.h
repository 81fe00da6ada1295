// The vcall and vbase offsets that come before a virtual table's address point.
#pragma once

#include "abi/layout/subobjects.h"

#include <unordered_map>

namespace tenon::abi {

/// Which offsets the table of one subobject has, by section 2.5.2 of the Itanium C++ ABI. Their
/// values depend on the complete object.
class OffsetSlots {
public:
  struct Slot {
    /// The virtual base, or the subobject whose `method` has the vcall offset.
    const SubobjectNode *node = nullptr;
    const Method *method = nullptr;
  };

  /// Only a virtual base has vcall offsets of its own.
  OffsetSlots(const Target &target, const SubobjectGraph &graph, const SubobjectNode &node,
              bool isVirtual);

  /// From the address point backwards.
  const std::vector<Slot> &slots() const { return slots_; }
  /// In bytes from the address point. Zero if the table has no such slot.
  int64_t positionOf(const Record &virtualBase) const;
  int64_t positionOf(const Method &method) const;

private:
  using Signature = std::optional<uint64_t>;

  void addFor(const SubobjectNode &node, bool isVirtual);
  void addVbaseOffsets(const SubobjectNode &node);
  void addVcallOffsets(const SubobjectNode &node);
  int64_t nextPosition() const;

  const SubobjectGraph &graph_;
  int64_t entrySize_;
  std::vector<Slot> slots_;
  std::unordered_map<const Record *, int64_t> vbases_;
  std::unordered_map<Signature, int64_t> vcalls_;
};

} // namespace tenon::abi

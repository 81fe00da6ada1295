// Plans of Itanium virtual tables and VTTs. Records must be complete, and dynamic.
#pragma once

#include "abi/layout/thunk.h"
#include "abi/model/model.h"

namespace tenon::abi {

/// One pointer-sized entry.
struct VtableEntry {
  enum class Kind : uint8_t {
    VcallOffset,
    VbaseOffset,
    OffsetToTop,
    /// The type_info of the group's `record`.
    TypeInfo,
    Method,
    CompleteDestructor,
    DeletingDestructor,
    /// A slot that no call can reach. It holds null.
    Unused,
  };

  Kind kind = Kind::Unused;
  /// The value of the three kinds of offset.
  int64_t offset = 0;
  /// The final overrider. If it is pure or deleted, the slot holds the runtime's handler.
  const Method *method = nullptr;
  /// Empty if the slot holds the method itself.
  Thunk thunk = {};
};

/// Where a vptr points: an entry of one table in a group.
struct AddressPoint {
  uint32_t table = 0;
  uint32_t entry = 0;

  bool operator==(const AddressPoint &) const = default;
};

/// A vptr within an object, and what it is set to.
struct Vptr {
  /// The most derived class that has this vptr at its start.
  Subobject subobject;
  AddressPoint addressPoint;
  /// The innermost virtual base that holds the vptr, or null, and the offset from that base or
  /// else from the group's class. A base constructor must find a virtual base at run time.
  const Record *virtualBase = nullptr;
  uint64_t nonVirtualOffset = 0;
};

/// The primary table of a class, followed by its secondary tables.
struct VtableGroup {
  /// For a construction group, the base that is being built and its offset in the complete class.
  const Record *record = nullptr;
  uint64_t offset = 0;
  std::vector<std::vector<VtableEntry>> tables;
  /// One for each table, in the same order.
  std::vector<Vptr> vptrs;

  /// The address point for the vptr at that offset in the complete class.
  AddressPoint addressPointAt(uint64_t vptrOffset) const;
};

const VtableGroup &vtableGroupOf(Model &model, const Record &record);

/// The index from the address point of its own class's primary table. For a destructor this is the
/// complete one, and the deleting one follows it.
uint64_t vtableSlotOf(Model &model, const Method &method);
/// Where the offset of a virtual base is, in bytes from the address point of `record`: negative.
int64_t vbaseOffsetOffset(Model &model, const Record &record, const Record &virtualBase);
/// The thunks that are emitted with the definition of `method`. A destructor needs each of them
/// for both its complete and its deleting variant.
const std::vector<Thunk> &itaniumThunksOf(Model &model, const Method &method);

struct VttEntry {
  /// The class's own group, or one of the VTT's construction groups.
  const VtableGroup *group = nullptr;
  AddressPoint addressPoint;
};

/// A vptr that a base constructor or destructor sets, with its value's index in the VTT it is
/// given.
struct VttVptr {
  Subobject subobject;
  /// As in Vptr.
  const Record *virtualBase = nullptr;
  uint64_t nonVirtualOffset = 0;
  /// Unset if the value does not depend on the complete class: it is then `addressPoint` in the
  /// class's own group.
  std::optional<uint32_t> index;
  AddressPoint addressPoint;
};

/// The table of tables of a class with virtual bases.
struct Vtt {
  std::vector<VttEntry> entries;
  std::vector<std::unique_ptr<VtableGroup>> constructionGroups;
  /// Where the VTT to pass to each base with virtual bases starts.
  std::vector<std::pair<Subobject, uint32_t>> subVtts;
  /// Every vptr that the base-object structors of the class must set. A primary virtual base is
  /// listed apart from the class that shares its vptr, since a derived class may move it.
  std::vector<VttVptr> vptrs;

  uint32_t subVttIndex(Subobject base) const;
};

const Vtt &vttOf(Model &model, const Record &record);

} // namespace tenon::abi

// Plans one group of Itanium virtual tables.
#pragma once

#include "abi/layout/itanium_tables.h"

#include <unordered_map>

namespace tenon::abi {

struct PlannedGroup {
  VtableGroup group;
  /// For the methods that the group's class declares. These mean nothing in a construction group.
  std::unordered_map<const Method *, uint64_t> slots;
  std::unordered_map<const Method *, std::vector<Thunk>> thunks;
};

/// The group for `base` within a complete object of `complete`: a construction group, unless they
/// are the same class.
PlannedGroup planVtableGroup(Model &model, const Record &complete, Subobject base, bool isVirtual);

} // namespace tenon::abi

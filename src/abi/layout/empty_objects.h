// Keeps two empty objects of one class from getting the same address.
#pragma once

#include "abi/model/record.h"

#include <set>

namespace tenon::abi {

/// The empty objects placed so far in a record that is being laid out.
class EmptyObjects {
public:
  /// What is to be placed: a member, or the non-virtual part of a base.
  struct Part {
    const Type *type = nullptr;
    bool isBase = false;
    /// Others may be placed inside it later.
    bool mayOverlap = false;
  };

  explicit EmptyObjects(const Record &record) : largest_(record.layout.largestEmptyPart) {}

  bool conflicts(const Part &part, uint64_t offset) const;
  void add(const Part &part, uint64_t offset);

private:
  uint64_t largest_;
  /// By offset, so the last has the highest.
  std::set<std::pair<uint64_t, const Record *>> placed_;
};

} // namespace tenon::abi

// Whether programs built against one description work with another.
#pragma once

#include "compare/suppressions.h"

#include <algorithm>

namespace tenon::compare {

struct Comparison {
  bool isCompatible() const { return std::ranges::none_of(findings, &Finding::breaks); }

  std::string oldTarget;
  std::string newTarget;
  std::vector<Finding> findings;
  /// A `std::` type that was compared, though it is not the target's own. No verdict may rest on
  /// it.
  std::string standInType;
};

/// Compares all that programs can use of `old`.
Comparison compareDescriptions(const described::Description &old,
                               const described::Description &current, Suppressions &suppressions);

/// The symbols that programs need from the library, and that `all.exports` lacks.
std::vector<Finding> findUnexported(const described::Description &all);

} // namespace tenon::compare

// Chooses the line of classes that shapes a vftable.
#pragma once

#include "abi/layout/overriders.h"

namespace tenon::abi {

/// Each node is a direct base of the one before it.
using Lineage = std::vector<const SubobjectNode *>;

struct ChosenLineage {
  Lineage lineage;
  /// Another way meets a covariant override that this one does not.
  bool isAmbiguous = false;
};

/// The way from the top of `graph` down to `introducer`, the subobject that brought a vfptr.
///
/// A vfptr in a virtual base can be reached in several ways. They differ only where a covariant
/// override adds a slot, and the one that meets the most such overrides is taken.
ChosenLineage chooseLineage(Overriders &overriders, const SubobjectGraph &graph,
                            const SubobjectNode &introducer);

} // namespace tenon::abi

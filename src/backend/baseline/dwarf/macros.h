// The macros of a unit: `.debug_macro`, or before DWARF 5 `.debug_macinfo`.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

/// Writes them, and gives the unit's entry the attribute that leads there. They add files to the
/// line table, which must be written later.
void describeMacros(Description &description, Attributes &unitAttributes);

} // namespace tenon::backend::baseline

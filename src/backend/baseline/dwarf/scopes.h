// The entries within a function: its variables and labels, its blocks, and what was inlined.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

/// Gives `entry` its children. Returns the entry of `this`, if there is one.
std::optional<Entry> describeScopes(Description &description, Entry entry,
                                    const CompiledFunction &function);

} // namespace tenon::backend::baseline

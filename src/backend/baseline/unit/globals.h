// Defines what a module has beside its functions.
#pragma once

#include "backend/baseline/unit/sections.h"

namespace tenon::backend::baseline {

/// Variables, aliases and the lists of start-up functions. The functions must have been compiled.
void defineGlobals(Unit &unit, SectionChooser &chooser);

/// Adds the sections by which an object tells the linker about itself.
void addNotes(Unit &unit);

} // namespace tenon::backend::baseline

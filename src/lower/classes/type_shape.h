// Clang's types as Itanium RTTI sees them.
#pragma once

#include "emit/itanium/symbols.h"
#include "lower/unit.h"

namespace tenon::lower {

/// `type` is canonical.
emit::itanium::TypeShape shapeOfType(Unit &unit, clang::QualType type);
/// Whether `type` is an incomplete class, or leads to one through pointers of either kind.
bool mentionsIncompleteClass(clang::QualType type);

} // namespace tenon::lower

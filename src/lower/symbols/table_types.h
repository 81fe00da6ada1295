// The names by which the link-time optimiser knows classes, and where each may be derived from.
#pragma once

#include "lower/context/unit.h"

namespace tenon::lower {

/// Has the module describe its tables if it is for LTO, and its calls if the options ask.
void installTableTypes(Unit &unit);

/// What a call through a member pointer of `type` says of its slot. Null if it says nothing.
llvm::Metadata *nameOfMethodPointer(Unit &unit, clang::QualType type);

} // namespace tenon::lower

// Functions with versions for several processors, of which one is chosen at run time.
#pragma once

#include "lower/context/unit.h"

namespace tenon::lower {

/// Defines what callers reach: an ifunc, or on Windows a function that picks a version at each
/// call. Does nothing where that is another unit's job.
void defineDispatcher(Unit &unit, const clang::FunctionDecl *function);
/// Defines the versions that one definition makes: all its clones, or the one for its `target`.
void defineVersions(Unit &unit, const clang::FunctionDecl *definition);

} // namespace tenon::lower

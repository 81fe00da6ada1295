// The object file that comes with a precompiled header, under cl's /Yc and /Yu.
#pragma once

#include "lower/context/unit.h"

namespace clang {
class PreprocessorOptions;
} // namespace clang

namespace tenon::lower {

/// Finds out whether the unit uses a header whose object another unit makes.
void notePrecompiledObject(Unit &unit, const clang::PreprocessorOptions &options);

/// As with MSVC, what a program may define only once is in that object alone.
bool isInPrecompiledObject(Unit &unit, const clang::Decl *definition);

} // namespace tenon::lower

// Checks that a function has the processor features which the code inside it needs.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

/// Reports an error, and returns false, if the builtin `id` needs a feature that `body` lacks.
bool checkBuiltinFeatures(Body &body, unsigned id, clang::SourceLocation location);
/// Reports an error if `callee` must be inlined and its `target` attribute names a feature that
/// `body` lacks, as the functions of <immintrin.h> do.
void checkInlinedFeatures(Body &body, const clang::FunctionDecl *callee,
                          clang::SourceLocation location);

} // namespace tenon::lower

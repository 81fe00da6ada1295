// Checks that a function has the processor features which the code inside it needs.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

/// A part of a body: the widest register that its builtins name, in bits.
struct BuiltinVectorWidth {
  unsigned bits = 0;
};

/// Reports an error, and returns false, if the builtin `id` needs a feature that `body` lacks.
/// Notes the width of its registers.
bool checkBuiltinFeatures(Body &body, unsigned id, clang::SourceLocation location);
/// `callee` must be inlined and has a `target` attribute, like the functions of <immintrin.h>.
/// Reports an error if that names a feature which the function of `body` lacks.
void checkInlinedFeatures(Body &body, const clang::FunctionDecl *callee,
                          clang::SourceLocation location);

} // namespace tenon::lower

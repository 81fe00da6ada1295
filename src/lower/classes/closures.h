// Microsoft's constructor closures, which give the runtime a constructor of a known signature.
#pragma once

#include "lower/unit.h"

namespace tenon::lower {

/// Whether this is a default constructor that cannot be called with `this` alone.
bool needsDefaultClosure(const clang::CXXConstructorDecl *constructor);
/// Defines and exports its closure, ??_F.
void defineDefaultClosure(Unit &unit, const clang::CXXConstructorDecl *constructor);

} // namespace tenon::lower

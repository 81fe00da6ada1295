// Finding the declarations that a selection asks for.
#pragma once

#include "lower/describe/describer.h"

namespace tenon::lower {

/// In the order of the source. The names that are not found are left in the description.
std::vector<const clang::NamedDecl *> selectDeclarations(Describer &describer);

/// Those of all the library's own files.
std::vector<const clang::NamedDecl *> ownDeclarations(Describer &describer);

} // namespace tenon::lower

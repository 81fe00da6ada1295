// Whether a declaration comes from some part of a translation unit, such as its system headers.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Decl;
}

namespace tenon::tool {

/// Says of one declaration whether it stands in that part.
using Region = llvm::function_ref<bool(const clang::Decl *)>;

/// The compiler's own declarations count as those of a system header.
bool isInSystemHeader(const clang::Decl *decl);

/// Whether every part of the entity is declared in `region`: itself or its template, its template
/// arguments, and the classes around it. The two differ on arguments that are not looked into, such
/// as an expression or the value of a class.
bool isSurelyMadeOf(Region region, const clang::Decl *decl);
bool isPossiblyMadeOf(Region region, const clang::Decl *decl);

} // namespace tenon::tool

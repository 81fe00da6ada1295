// The variants of constructors and destructors.
//
// Itanium has a complete-object and a base-object variant of each, which differ only where there
// are virtual bases, and a deleting destructor. All come with the definition.
//
// Microsoft has one constructor, which a flag tells whether to build the virtual bases, and one
// destructor, which leaves them alone. Any unit that needs more makes it for itself: ??_D also
// destroys the virtual bases, ??_G then frees the object, and ??_E does so for arrays too.
#pragma once

#include "lower/unit.h"

#include "clang/AST/GlobalDecl.h"

namespace tenon::lower {

/// The variant to call, for a complete object or for a base.
clang::GlobalDecl constructorVariant(Unit &unit, const clang::CXXConstructorDecl *constructor,
                                     bool isComplete);
clang::GlobalDecl destructorVariant(Unit &unit, const clang::CXXDestructorDecl *destructor,
                                    bool isComplete);
/// The variant that a virtual table has for `delete`.
clang::GlobalDecl deletingVariant(Unit &unit, const clang::CXXDestructorDecl *destructor);

bool isDeletingVariant(clang::GlobalDecl variant);
/// Whether it is one of the Microsoft destructors that each unit makes for itself.
bool isMadeOnDemand(Unit &unit, clang::GlobalDecl variant);

} // namespace tenon::lower

// Functions that the ABI calls for and the source does not define: thunks, and Microsoft's
// destructor variants and constructor closures.
#pragma once

#include "lower/unit.h"

#include "clang/AST/GlobalDecl.h"

namespace tenon::lower {

/// Like `addressOfFunction`, and right for the variants that are made on demand too.
llvm::Constant *addressOfMethod(Unit &unit, clang::GlobalDecl method);
void requireOnDemandDestructor(Unit &unit, clang::GlobalDecl variant);

/// Asks for the thunks that come with the definition of `method`.
void requireThunksOf(Unit &unit, clang::GlobalDecl method);
/// Microsoft: asks for what a DLL exports along with `method`, if it exports that.
void exportCompanions(Unit &unit, const clang::CXXMethodDecl *method);

/// Defines `name`, in the place of its declaration if there is one.
llvm::GlobalAlias *defineAlias(Unit &unit, llvm::StringRef name,
                               llvm::GlobalValue::LinkageTypes linkage, llvm::GlobalValue *target);

} // namespace tenon::lower

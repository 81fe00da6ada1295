// Who has the code of a function: each program, or only the library.
#pragma once

#include "compare/description.h"

#include "clang/AST/DeclCXX.h"

namespace clang {
class Sema;
}

namespace tenon::lower {

/// The declaration that has the body of the function or of its template, or null. A defaulted
/// function is its own.
const clang::FunctionDecl *definitionInHeaders(const clang::FunctionDecl *function);

/// Whether each program that uses it has its own copy, so that the library need not have one.
bool isCompiledByPrograms(const clang::FunctionDecl *function);
bool isCompiledByPrograms(const clang::VarDecl *variable);

/// Whether it is marked `dllexport` or `dllimport`, itself or through its class.
bool isInDll(const clang::Decl *decl);

/// Whether it is a function that the library has no part in.
bool isInlineCode(const clang::Decl *decl);

/// False for null.
bool isImplicitInstance(const clang::CXXRecordDecl *record);

/// The member that overload resolution picks for this step, or null if that fails or is deleted.
const clang::CXXMethodDecl *specialMemberFor(clang::Sema &sema, const clang::CXXRecordDecl *record,
                                             described::Lifetime::Step step);

/// Whether a special member does no more than the compiler would write for it, given constants to
/// initialise the fields with.
bool isMemberwise(const clang::CXXMethodDecl *method);

} // namespace tenon::lower

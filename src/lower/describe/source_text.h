// Source code as text that does not depend on spacing or comments.
#pragma once

#include "clang/AST/ASTContext.h"

namespace tenon::lower {

/// The tokens as they are written, before macros are expanded, with a space only between words.
std::string tokenText(const clang::ASTContext &ast, clang::SourceRange range);

/// Adds a token to such a text.
void appendToken(std::string &text, llvm::StringRef token);

/// A digest of the initialisers and the body that the headers give a function, or nothing.
std::string digestOfDefinition(const clang::FunctionDecl *function);

} // namespace tenon::lower

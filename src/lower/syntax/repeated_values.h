// The values that a range designator, as in `[0 ... 2] = i++`, gives to several elements.
#pragma once

#include "clang/AST/Expr.h"

namespace tenon::lower {

/// Maps initialisers of members and elements, at any depth of a list, to a written expression.
using RepeatedValues = llvm::DenseMap<const clang::Expr *, const clang::Expr *>;

/// The initialisers that share an expression with side effects. Sema makes one for each element,
/// but GNU C evaluates the expression once.
RepeatedValues repeatedValuesOf(const clang::ASTContext &ast, const clang::InitListExpr *list);

} // namespace tenon::lower

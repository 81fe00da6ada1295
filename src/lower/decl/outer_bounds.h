// The bounds of variable-length arrays, in a block or lambda that is outlined from its function.
#pragma once

#include "lower/body.h"

#include <functional>

namespace tenon::lower {

/// A part of such a block's Body. `find` gives null for a bound that the function has not
/// evaluated.
struct OuterBounds {
  std::function<llvm::Value *(const clang::Expr *)> find;
};

/// Whether `bound` belongs to the code around `decl`, a block literal or a local class.
bool isWrittenBefore(const clang::Expr *bound, const clang::Decl *decl);
/// The arrays that a block literal names through typedefs, and whose bounds are written outside it.
llvm::SmallVector<const clang::VariableArrayType *> outerArraysOf(const clang::BlockDecl *block);
/// The same for the body of a lambda.
llvm::SmallVector<const clang::VariableArrayType *>
outerArraysOf(const clang::Stmt *body, const clang::CXXRecordDecl *closure);

/// The value that `bound` had when it was evaluated, here or further out, or null.
llvm::Value *findArrayBound(Body &body, const clang::Expr *bound);

} // namespace tenon::lower
